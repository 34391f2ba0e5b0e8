"""Every stored thing has said what becomes of it."""

import pytest

from services.personal_data.export_types import PlayerExport
from services.personal_data.holding import NoStep
from services.personal_data.holdings import IMPERSONAL_KEYS, IMPERSONAL_TABLES
from services.wiring import Actions
from store.keys import InBackup, Key
from store.sql.schema import metadata
from store.store import open_store
from tests.support.operating import new_prefix


@pytest.fixture
async def holdings(shared_redis):
    async with open_store(shared_redis.url, new_prefix()) as store:
        return Actions(store).holdings


def test_every_key_is_in_a_holding_or_is_impersonal(holdings):
    held = {kind for holding in holdings for kind in (*holding.own_keys, *holding.other_keys)}
    assert set(Key) - held == set(IMPERSONAL_KEYS)


def test_every_table_is_in_a_holding_or_is_impersonal_and_says_how_it_is_restored(holdings):
    held = [name for holding in holdings for name in holding.tables]
    assert sorted([*held, *IMPERSONAL_TABLES]) == sorted(metadata.tables)
    for table in metadata.tables.values():
        assert isinstance(table.info.get("in_backup"), InBackup), table.name


def test_the_holdings_fill_each_field_of_the_export_once(holdings):
    filled = [
        name for holding in holdings if not isinstance(holding.export, NoStep) for name in holding.export
    ]
    assert sorted(["exported_at", *filled]) == sorted(PlayerExport.__struct_fields__)
