"""What the pages share: layout, controls, cached calls and charts."""

# Visitors' threads import at the same time. Python can deadlock if one begins with a package, and another with a module
# that the package's front imports. So these fronts are loaded here, before any module behind them is asked for.
import engine
import engine.charts  # noqa: F401
