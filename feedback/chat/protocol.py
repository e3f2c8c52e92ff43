"""What every chat model takes and gives."""

from dataclasses import dataclass
from typing import Protocol

# Every chat template's control tokens are made of these brackets, and servers parse them wherever they stand.
_BRACKETS, _LOOK_ALIKES = "<>[]", "＜＞［］"
_DISARMED, _RESTORED = str.maketrans(_BRACKETS, _LOOK_ALIKES), str.maketrans(_LOOK_ALIKES, _BRACKETS)

Message = dict[str, str]


def as_text(text: str) -> str:
    """A user's text in a form that cannot end a turn or start one."""
    return text.translate(_DISARMED)


def as_typed(answer: str) -> str:
    return answer.translate(_RESTORED)


@dataclass(frozen=True)
class Prompt:
    """One worked example and a question. Prompts that share the first two share the model's work on them."""

    instruction: str
    example: tuple[str, str]
    question: str
    expected: str = ""
    """What the answer will mostly copy."""

    def messages(self) -> list[Message]:
        """Without a system turn, which some templates refuse."""
        return [
            {"role": "user", "content": f"{self.instruction}\n\n{self.example[0]}"},
            {"role": "assistant", "content": self.example[1]},
            {"role": "user", "content": self.question},
        ]


@dataclass(frozen=True)
class Reply:
    text: str
    finished: bool
    """False if the model ran on past any sensible length, or was stopped."""


class ChatFailure(Exception):
    """The model gave no reply. The message names the cause and the next step."""


class ChatModel(Protocol):
    """Decodes greedily, with thinking off. Is called from several threads at once."""

    engine: str
    model: str
    at_once: int
    """How many prompts it is worth sending together."""
    remote_host: str | None
    """The other machine that the text goes to, if any."""

    def reply(self, prompt: Prompt) -> Reply: ...
