"""Captions, reasons for stopping and formulae, made from what happened in a run."""
