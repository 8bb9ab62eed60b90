"""One file a method, with its rule and its loop. The Hebbian rules share the loop in neural.py."""
