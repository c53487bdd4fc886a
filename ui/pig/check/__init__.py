"""The Check My Answer page: its two tabs, and the verdict that both lead to."""
