"""The text of each move in Bot Arena's protocol."""


class Move:
    @staticmethod
    def Wait() -> str:  # noqa: N802
        return "W"

    @staticmethod
    def Spawn(unit_type: str) -> str:  # noqa: N802
        return "S " + unit_type.lower()

    class Build:
        @staticmethod
        def Turret(x: int = 0, y: int = 0) -> str:  # noqa: N802
            return f"T {x} {y}"

        @staticmethod
        def Farm(x: int = 0, y: int = 0) -> str:  # noqa: N802
            return f"F {x} {y}"
