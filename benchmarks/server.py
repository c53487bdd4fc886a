"""The server has moved to tests/server.py."""

from tests.server import APP, CHART, CHROMIUM, ON_CLOUD, PAGES, ROOT, Server, chromium, serving, watching

__all__ = ["APP", "CHART", "CHROMIUM", "ON_CLOUD", "PAGES", "ROOT", "Server", "chromium", "serving", "watching"]
