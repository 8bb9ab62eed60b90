"""What a model can be. Each shape is a class of step that knows its nearest places and its FVU."""
