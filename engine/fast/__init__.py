"""Tuned kernels. Each stands beside a plain version, which says what it computes."""
