"""The exceptions that interfaces show to users."""


class GreenpenError(Exception):
    """A problem that the user can act on. The message names the cause and the next step."""


class TooLarge(GreenpenError):
    """The input is past a stated limit."""


class Unavailable(GreenpenError):
    """The fault is this machine's, not the input's: a download failed, or the disk is full."""
