"""What each tab of a Tavern Tales sheet shows."""
