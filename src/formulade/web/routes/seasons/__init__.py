"""The routes and pages of championships."""

from fastapi import APIRouter

from formulade.web.routes.seasons import api, feed, guests, organisers, pages, round_pages, rounds

router = APIRouter()
for routes in (api, feed, guests, organisers, pages, round_pages, rounds):
    router.include_router(routes.router)
