"""Axes through the mean: PCA's shape, and the pictures that go with it."""

from .adapter import Axes, AxesShape

__all__ = ["Axes", "AxesShape"]
