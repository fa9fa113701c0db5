"""Everything that a person can do, for any front end: `Workspace`, and the sessions it opens."""
