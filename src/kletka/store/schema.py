"""The stored format. Its version, SQLite's `user_version`, is the number of migrations applied."""

#: Append to this; never change an entry that has been released.
#: List a table's key first, in order: otherwise `quick_check` in SQLite 3.40 finds damage where none is.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        owner TEXT NOT NULL,
        setup TEXT NOT NULL,
        created REAL NOT NULL,
        code TEXT UNIQUE
    );
    CREATE INDEX games_by_owner ON games (owner, kind);
    CREATE TABLE events (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        text TEXT NOT NULL,
        at REAL NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE guests (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        visitor TEXT NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX guests_by_visitor ON guests (visitor);
    """,
    # How an older game ended takes its rules to tell, so it waits in `unjudged` to be replayed.
    """
    ALTER TABLE events ADD COLUMN token TEXT;
    CREATE TABLE outcomes (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        result TEXT NOT NULL,
        winners TEXT NOT NULL,
        hints INTEGER NOT NULL,
        score INTEGER,
        seconds INTEGER NOT NULL,
        at REAL NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE leavers (
        visitor TEXT NOT NULL,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (visitor, game)
    ) WITHOUT ROWID;
    CREATE INDEX leavers_by_game ON leavers (game);
    CREATE TABLE unjudged (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE) WITHOUT ROWID;
    INSERT INTO unjudged SELECT id FROM games;
    """,
)
