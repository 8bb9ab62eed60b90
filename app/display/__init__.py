"""What all that is shown is made of: frames, marks, charts and controls. None knows the state."""
