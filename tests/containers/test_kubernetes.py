"""The pods of deploy/kubernetes, through `podman kube play`. Podman has no Services, policies or rollouts."""

import json
import shutil

import yaml

from tests.containers.podman import IMAGE, address_of, podman
from tests.faults.scenes import run_main_flows
from tests.support.processes import wait_until
from tests.support.programs import DEPLOY, output_of

SECRETS = (
    "REDIS_PASSWORD=one",
    "ARBITER_REDIS_URL=redis://:one@arbiter-redis",
    "POSTGRES_PASSWORD=two",
    "INGRESS_ADDRESSES=10.244.0.0/16",
)


def rendered(folder):
    shutil.copytree(DEPLOY / "kubernetes", folder / "base")
    overlay = {
        "resources": ["base"],
        "images": [{"name": "arbiter", "newName": IMAGE}],
        "secretGenerator": [{"name": "arbiter", "literals": list(SECRETS)}],
    }
    (folder / "kustomization.yaml").write_text(yaml.safe_dump(overlay))
    return list(yaml.safe_load_all(output_of("kubectl", "kustomize", folder)))


def pod_of(workload):
    """One pod, named as its Service is, with the volumes that a StatefulSet would claim."""
    name, spec = workload["metadata"]["name"], workload["spec"]["template"]["spec"]
    for claim in workload["spec"].get("volumeClaimTemplates", ()):
        spec.setdefault("volumes", []).append({"name": claim["metadata"]["name"], "emptyDir": {}})
    for volume in (*spec["volumes"], *spec["containers"][0]["volumeMounts"]):
        volume["name"] = (
            f"{name}-{volume['name']}"  # Podman would share the volumes of one name between pods.
        )
    for container in spec["containers"]:
        container["imagePullPolicy"] = "Never"
        container.pop("ports", None)  # Podman would publish them, and every pod has the same ones.
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name},
        "spec": spec,
    }


async def test_the_pods_play_and_archive(tmp_path, http):
    objects = rendered(tmp_path)
    pods = [pod_of(one) for kind in ("StatefulSet", "Deployment") for one in objects if one["kind"] == kind]
    settings = [one for one in objects if one["kind"] == "ConfigMap"]
    # Podman 4.3 cannot read variables from a Secret that `kube play` made, but can from this form.
    [secret] = [one for one in objects if one["kind"] == "Secret"]
    podman("secret", "create", secret["metadata"]["name"], "-", input=json.dumps(secret["data"]))
    (tmp_path / "pods.yaml").write_text(yaml.safe_dump_all([*settings, *pods]))
    podman("network", "create", "cluster")
    podman("kube", "play", "--network", "cluster", tmp_path / "pods.yaml")

    class Game:
        url = f"http://{address_of('arbiter-game-arbiter', 'cluster')}:8080"

    status = ("exec", "arbiter-keepers-arbiter", "arbiter", "status")
    wait_until(lambda: "All is well" in podman(*status, check=False), "every role to run")
    await run_main_flows(http, Game, games=1)
    count = (
        "exec",
        "arbiter-postgres-postgres",
        "psql",
        "-U",
        "arbiter",
        "-Atc",
        "SELECT count(*) FROM games",
    )
    wait_until(lambda: podman(*count) == "2", "the games to be archived")
    for container in podman("ps", "--format", "{{.Names}}").split():
        assert container.endswith("infra") or "root" not in podman("top", container, "user").split(), (
            container
        )
