import itertools

_MINUTES = itertools.count(11)


def own_pool():
    return {"time_control": f"{next(_MINUTES)}+7"}


async def all_pages(client, path, name, **query):
    items, cursor = [], {}
    while True:
        page = await client.get(path, **query, **cursor)
        items += page[name]
        if page["next"] is None:
            return items
        cursor = {"cursor": page["next"]}


async def challenge(sender, opponent, **settings):
    return (await sender.post("/v1/challenges", {"opponent": opponent.id, **settings}, expect=201))["id"]


async def is_let_in(player):
    return (await player.send("GET", "/v1/me"))[0] == 200
