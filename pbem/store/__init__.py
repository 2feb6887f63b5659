"""The database: the host's tables, stored worlds and views, migrations and backups."""
