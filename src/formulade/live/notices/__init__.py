"""Word to people who are not looking: what there is to tell, and its way to their devices and channels."""
