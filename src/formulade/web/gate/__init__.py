"""What a request passes before a route sees it: origin, identity, rates and sizes."""
