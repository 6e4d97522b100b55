import asyncio
import threading

from inkpair.hosts.native.progress import work_through
from inkpair.hosts.native.runtime import NativeEngines


def test_event_loops_share_the_cores_and_results_keep_their_order(tmp_path):
    engines = NativeEngines({"ppocr": tmp_path}, cores=2)
    together = threading.Barrier(2, timeout=30)
    inside, crowds = set(), []

    async def job(number, report):
        async with engines.session("ppocr"):
            inside.add(number)
            await asyncio.to_thread(together.wait)
            crowds.append(len(inside))
            inside.remove(number)
        return number

    assert work_through(range(12), job, cores=6, title="", shown=False) == list(range(12))
    assert max(crowds) == 2


def test_a_cancelled_wait_gives_up_its_turn(tmp_path):
    engines = NativeEngines({"ppocr": tmp_path}, cores=1)

    async def take_turn():
        async with engines.session("ppocr"):
            return "served"

    async def cancel_one():
        async with engines.session("ppocr"):
            waiting = asyncio.create_task(take_turn())
            await asyncio.wait([waiting], timeout=0.05)
            assert waiting.cancel()
        return await asyncio.wait_for(take_turn(), 30)

    assert asyncio.run(cancel_one()) == "served"


def test_an_engine_is_fetched_once_and_only_for_its_own_files(tmp_path):
    fetched = []
    for name in ("ppocr", "trocr"):
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{name}.json").write_text(name)

    def fetch():
        fetched.append("trocr")
        return tmp_path / "trocr"

    async def load_twice(name):
        return await asyncio.gather(engines.load(name), engines.load(name))

    engines = NativeEngines({"trocr": fetch, "ppocr": tmp_path / "ppocr"})
    assert (asyncio.run(load_twice("ppocr.json")), fetched) == ([b"ppocr"] * 2, [])
    assert (asyncio.run(load_twice("trocr.json")), fetched) == ([b"trocr"] * 2, ["trocr"])
