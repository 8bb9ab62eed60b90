"""Axes through the mean: PCA's shape, and the pictures that go with it."""

from .adapter import AxesShape, PrincipalAxes

__all__ = ["AxesShape", "PrincipalAxes"]
