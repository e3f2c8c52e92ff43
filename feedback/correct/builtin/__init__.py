"""The built-in corrector: detect sites, then choose among candidates for each."""
