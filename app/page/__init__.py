"""The HTML page round the applet, and the plot of its desk."""
