"""A lone car's race, solved exactly by one backward pass over the cells."""
