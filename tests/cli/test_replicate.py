import csv

from wekaens.replication import bouckaert


def test_the_last_line_counts_the_exact_cells(cli):
    done = cli("replicate", "iris", "labor", "--tables", "B")

    assert done.returncode == 0
    assert done.stdout.count("6.13 ± 0.69") == 2
    assert done.stdout.splitlines()[-1] == "2 of 2 cells exact."


def test_a_differing_cell_fails_the_command_and_csv_stays_pure(cli):
    done = cli("replicate", "iris", "--tables", "B", "--as-stated", "--format", "csv")

    (row,) = csv.DictReader(done.stdout.splitlines())
    assert ",".join(row) == (
        "table,dataset,method,vote,quantity,published_mean,published_sd,mean,sd,status"
    )
    assert (done.returncode, row["status"]) == (1, "differs")
    assert done.stderr == "0 of 1 cells exact; 1 differ.\n"


def test_bouckaerts_claims_get_verdicts_and_his_figures_are_drawn(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(bouckaert, "_CARDINALITIES", [2])

    done = cli("replicate", "iris", "--paper", "bouckaert", "--format", "csv", cwd=tmp_path)

    claims = list(csv.DictReader(done.stdout.splitlines()))
    assert done.returncode == 0, done.stderr
    assert {claim["verdict"] for claim in claims} <= {"yes", "no"}
    assert [claim["total"] for claim in claims][-1] == "10"
    assert len(list(tmp_path.glob("bouckaert-study/figures/*.pdf"))) >= 5
