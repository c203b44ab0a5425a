"""The cheapest graphics module that a program can run with: it draws and imports nothing."""


class graphics:
    def __init__(self, width: int, height: int, title: str) -> None:
        pass

    def __getattr__(self, name: str) -> object:
        return lambda *shape: None
