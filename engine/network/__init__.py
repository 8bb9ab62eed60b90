"""What the training of a Hebbian network needs: its inputs, its goal, its rate and its pace."""
