"""The routes and pages of championships."""

from fastapi import APIRouter

from formulade.web.routes.seasons import api, feed, guests, organisers, pages, round_pages, rounds, sheets

router = APIRouter()
for routes in (sheets, api, feed, guests, organisers, pages, round_pages, rounds):
    router.include_router(routes.router)
