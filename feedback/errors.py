"""The one exception that interfaces show to users."""


class GreenpenError(Exception):
    """A problem that the user can act on. The message names the cause and the next step."""
