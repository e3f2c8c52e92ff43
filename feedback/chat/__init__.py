"""Chat models, on this machine or on a server. They know nothing of corrections or words."""
