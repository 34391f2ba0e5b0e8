import pytest

from tests.services.lichess.users import User


@pytest.fixture
async def new_user(anyone):
    """Deleting each user afterwards ends their streams, and so the threads that read them."""
    users = []

    async def create(name=None, *, bot=False):
        users.append(User(await anyone.guest(name)))
        if bot:
            users[-1].account.upgrade_to_bot()
        return users[-1]

    yield create
    for user in users:
        await user.native.send("DELETE", "/v1/me")


@pytest.fixture
async def white(new_user):
    return await new_user("White")


@pytest.fixture
async def black(new_user):
    return await new_user("Black")


@pytest.fixture
async def bot(new_user):
    return await new_user("Bot", bot=True)
