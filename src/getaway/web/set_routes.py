"""Routes for sets: the page's editor holds no rules, so it asks here."""

from fastapi import APIRouter

router = APIRouter(tags=["Sets"])
