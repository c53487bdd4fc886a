"""The lessons of the page "The method". Each is a list of slides, and every slide is drawn from a real solve."""
