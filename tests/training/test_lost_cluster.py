"""A cluster that goes away in the middle of a job."""

import threading
import time

import dask
import distributed
import pytest

import wekaens
from wekaens.training import cluster


def run_until(mishap, tmp_path):
    """Run a study in which the mishap strikes once some pieces are saved."""
    loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "1s"}),
        distributed.LocalCluster(
            n_workers=1, threads_per_worker=1, processes=False, **loopback
        ) as own,
        distributed.Client(own.scheduler_address, timeout=1) as client,
    ):

        def strike():
            while not any(tmp_path.glob("pieces/*/*.npz")):
                time.sleep(0.01)
            mishap(own)

        striker = threading.Thread(target=strike)
        striker.start()
        try:
            wekaens.run("iris", schemes="base", runs=500, client=client, out=tmp_path)
        finally:
            striker.join()


def test_a_cluster_with_no_worker_left_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0)

    with pytest.raises(wekaens.WekaensError, match=r"no worker left.*finished pieces are kept"):
        run_until(lambda own: own.scale(0), tmp_path)


def test_a_lost_scheduler_says_so(tmp_path):
    with pytest.raises(wekaens.WekaensError, match=r"scheduler is lost.*finished pieces are kept"):
        run_until(lambda own: own.sync(own.scheduler.close), tmp_path)
