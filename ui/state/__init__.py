"""What a visitor has entered, and how it reaches the page without being lost. docs/state.md explains the design.

The address is the record of a view. Each run takes it up (`link.begin`), applies what the visitor has done since
(`widgets.collect`, then `taps.apply`), draws the page, and writes the address once (`link.publish`).
"""
