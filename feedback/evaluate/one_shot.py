"""MultiGEC-2025's baseline: a chat model's reply to a whole text, as it comes."""

from collections.abc import Sequence
from functools import partial

from tqdm import tqdm

from feedback.chat.local import LocalModel
from feedback.chat.protocol import ChatFailure, ChatModel, as_typed
from feedback.correct.prompted.prompts import correction_prompt
from feedback.errors import GreenpenError
from feedback.languages import Language


def one_shot(chat: ChatModel | None, texts: Sequence[str], language: Language, style: str) -> tuple[str, list[str]]:
    """The model's name and its replies, without the guard, prompt lookup or any skipping."""
    if chat is None:
        raise GreenpenError("The one-shot baseline needs a chat model: add --engine llm, or --server-url.")
    reply = partial(chat.reply, plain=True) if isinstance(chat, LocalModel) else chat.reply
    try:
        prompts = [correction_prompt(text, language, style) for text in texts]
        replies = [as_typed(reply(prompt).text).strip() for prompt in tqdm(prompts, "One-shot", disable=None)]
    except ChatFailure as failure:
        raise GreenpenError(str(failure)) from failure
    return chat.model, replies
