"""The cheapest graphics module that a program can run with: it draws nothing."""

from typing import Callable


class graphics:
    def __init__(self, width: int, height: int, title: str) -> None:
        pass

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *shape: None
