"""What the app is for, and the way into each page."""

from ui import home, layout

layout.page("Roll or Hold", "Should I roll again? Exact answers for dice games.")
home.ways_in()
home.pig_in_brief()
