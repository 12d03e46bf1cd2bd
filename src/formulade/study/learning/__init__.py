"""A race as an environment for reinforcement learning. Users import it as `formulade.learn`."""
