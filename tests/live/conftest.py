from tests.web.conftest import pass_time

__all__ = ["pass_time"]
