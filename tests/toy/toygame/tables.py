from pathlib import Path

from sqlmodel import Field, SQLModel

from pbem.kit.storage import Storage


class WorldRow(SQLModel, table=True):
    __tablename__ = "toy_world"

    day: int = Field(primary_key=True)


class MinerRow(SQLModel, table=True):
    __tablename__ = "toy_miner"

    player: int = Field(primary_key=True)
    name: str
    gold: int
    tool: str = "pick"


STORAGE = Storage([WorldRow, MinerRow], revision="0002", migrations=Path(__file__).parent / "revisions")
