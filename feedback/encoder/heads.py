"""The small networks that read the encoder's states.

They use only operations that NumPy and torch share, so the app runs the very code that was trained, without torch.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple

from feedback.choices import STYLES
from feedback.languages import LANGUAGES

Array = Any
"""A NumPy array or a torch tensor."""

GAP, WORD, MARK = range(3)
"""Detection's columns: an edit before the word, an edit of the word, and MultiGED's label."""
LONGEST_MOVE = 12
LM_FEATURES = 9
_LANGUAGE_ROWS = {code: row for row, code in enumerate(LANGUAGES)}


class Setting(NamedTuple):
    language: str
    style: str


class Detection(NamedTuple):
    """One row for each word, and one for the end of the sentence."""

    states: Array
    hidden: Array
    logits: Array


class Choices(NamedTuple):
    """One row for each candidate of each site."""

    site: Array
    keep: Array
    """The row of the candidate that leaves this candidate's site as it is."""
    features: Array
    keys: Array
    pieces: Array
    """The first, a middle and the last piece of the candidate, then the pieces after and before its site."""


@dataclass(frozen=True)
class Heads:
    weights: Mapping[str, Array]
    xp: ModuleType

    def detect(self, states: Array, first: Array, last: Array, features: Array, setting: Setting) -> Detection:
        scaled = self._standardise(states)
        joined = self.xp.concatenate([scaled[first], scaled[last], scaled[first - 1]], axis=1)
        hidden = self._linear("detect.states", joined) + self._linear("detect.features", features)
        hidden = (hidden + self._setting("detect", setting)).clip(min=0)
        return Detection(joined, hidden, self._linear("detect.out", hidden))

    def tag(self, detected_states: Array) -> Array:
        return self._linear("tag", detected_states)

    def destinations(self, hidden: Array, index: int, gaps: Array, features: Array) -> Array:
        """Logits of the gaps to which a word may move, given its sentence's hidden detection states."""
        fit = self._linear("move.gap", hidden[gaps]) @ self._linear("move.word", hidden[index]) / 8
        fit = fit + self._linear("move.features", features)[:, 0]
        return fit + self.weights["move.distance"][gaps - index + LONGEST_MOVE]

    def lm_states(self, states: Array) -> Array:
        """XLM-R's own masked-LM transform. A piece's logit is this times its embedding, plus its bias."""
        x = self._linear("lm.dense", states)
        x = 0.5 * x * (1 + self.xp.tanh(0.79788456 * (x + 0.044715 * x * x * x)))
        x = x - x.mean(-1)[:, None]
        x = x / ((x * x).mean(-1)[:, None] + 1e-5) ** 0.5
        return x * self.weights["lm.norm.weight"] + self.weights["lm.norm.bias"]

    def choose(
        self,
        masks: Array,
        detected_states: Array,
        doubt: Array,
        lm: tuple[Array, Array],
        choices: Choices,
        embedded: tuple[Array, Array, Array],
        setting: Setting,
    ) -> Array:
        """A logit for each candidate.

        `masks`, `detected_states` and `doubt` (detection's logit) have a row for each site, and so has `lm`:
        the masked-LM states, and their logits over the language's pieces.
        `embedded` holds the embeddings and biases of the distinct `choices.pieces`, and each piece's row in them.
        """
        xp, site = self.xp, choices.site
        embeddings, biases, rows = embedded
        context = self._linear("choose.mask", self._standardise(masks)) + self._linear("choose.word", detected_states)
        context = (context + self._setting("choose", setting)).clip(min=0)

        lm_states, lm_logits = lm
        best = xp.amax(lm_logits, -1)
        total = best + xp.log(xp.exp(lm_logits - best[:, None]).sum(-1))
        by_lm = (embeddings @ lm_states.T)[rows, site[:, None]]
        by_context = (embeddings @ self._linear("choose.pieces", context).T)[rows[:, :3], site[:, None]]
        likelihood = (by_lm + biases[rows] - total[site][:, None]).clip(min=-25, max=0) / 10
        gain = likelihood - likelihood[choices.keep]
        of_site = xp.stack([(best - total) / 4, doubt / 4], -1)[site]
        features = xp.concatenate([likelihood, gain[:, :1], gain[:, 2:3], of_site, choices.features], axis=1)

        keyed = self.weights["choose.keys"][choices.keys].sum(1)
        fit = (keyed * self._linear("choose.query", context)[site]).sum(-1) / 4
        fit = fit + by_context.mean(-1) / 4
        hidden = self._linear("choose.features", features) + self._linear("choose.keyed", keyed)
        hidden = (hidden + self._linear("choose.context", context)[site]).clip(min=0)
        learned = self._linear("choose.out", hidden) + self._linear("choose.direct", features)
        # Detection has already weighed "edit" against "keep"; the rest only has to adjust that.
        stays = choices.features[:, 0]
        return learned[:, 0] + fit - stays * doubt[site] * self.weights["choose.trust"]

    def _standardise(self, states: Array) -> Array:
        """XLM-R's states are nearly all one shared vector, which would drown what differs between words."""
        return (states - self.weights["states.mean"]) / self.weights["states.scale"]

    def _setting(self, head: str, setting: Setting) -> Array:
        style = STYLES.index(setting.style)
        rows = self.weights[f"{head}.language"]
        language = rows[_LANGUAGE_ROWS[setting.language]] if setting.language in _LANGUAGE_ROWS else rows.mean(0)
        return self.weights[f"{head}.style"][style] + language[0] + style * language[1]

    def _linear(self, name: str, x: Array) -> Array:
        return x @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]
