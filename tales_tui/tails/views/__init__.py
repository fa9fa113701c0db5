"""What each tab of a Tales & Tails sheet shows."""
