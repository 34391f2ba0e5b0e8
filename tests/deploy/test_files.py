"""The deployment's files, as the programs that use them read them."""

import json
import re
import shutil
import subprocess
import tomllib

import pytest
import yaml

from clocks.outages import RETURN_MS
from services.settings import ROLES
from tests.support.processes import free_port
from tests.support.programs import DEPLOY, ROOT, output_of


def roles_in(command):
    return command[2::2]  # serve --role A --role B


def test_the_image_is_built_from_every_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = {name.rstrip("*") for name in project["tool"]["setuptools"]["packages"]["find"]["include"]}
    let_in = set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert packages | {project["project"]["readme"]} <= let_in


def test_the_health_check_of_the_image_tells_a_ready_server_from_none(server):
    (written,) = re.findall(r'CMD (\["bash".*)', (DEPLOY / "Dockerfile").read_text())

    def exit_code(port):
        command, env = json.loads(written), {"ARBITER_OPS_PORT": str(port)}
        return subprocess.run(command, env=env, capture_output=True).returncode

    assert (exit_code(server.ops_port), exit_code(free_port())) == (0, 1)


def test_every_alert_has_a_runbook_and_a_test():
    rules = yaml.safe_load((DEPLOY / "prometheus" / "alerts.yml").read_text())["groups"][0]["rules"]
    tests = yaml.safe_load((DEPLOY / "prometheus" / "alerts.test.yml").read_text())["tests"]
    checks = [check for test in tests for check in test["alert_rule_test"]]
    runbooks = re.findall(r"^### (Arbiter\w+)", (ROOT / "docs" / "monitoring.md").read_text(), re.MULTILINE)
    alerts = {rule["alert"] for rule in rules}
    assert alerts == set(runbooks) == {check["alertname"] for check in checks if check["exp_alerts"]}


@pytest.mark.system
def test_the_alerts_fire_when_they_should():
    output_of("promtool", "check", "config", DEPLOY / "prometheus" / "prometheus.yml")
    output_of("promtool", "test", "rules", DEPLOY / "prometheus" / "alerts.test.yml")


def composed(folder):
    path = shutil.copy(ROOT / "docker-compose.yml", folder)
    return json.loads(output_of("docker-compose", "--file", path, "config", "--format", "json"))["services"]


@pytest.mark.system
def test_compose_needs_no_setting_and_publishes_only_the_proxy_and_grafana_on_loopback(tmp_path):
    services = composed(tmp_path)
    published = {(name, port.get("host_ip")) for name in services for port in services[name].get("ports", ())}
    assert published == {("proxy", None), ("grafana", "127.0.0.1")}
    roles = [
        role for service in services.values() if "build" in service for role in roles_in(service["command"])
    ]
    assert sorted(roles) == sorted([*ROLES, "game"])
    for service in services.values():
        assert "healthcheck" in service or "build" in service or service["restart"] == "no"
        for volume in service.get("volumes", ()):
            if volume["type"] == "bind":
                assert (ROOT / volume["source"].removeprefix(f"{tmp_path}/")).is_dir()


@pytest.mark.system
def test_compose_passes_on_what_the_env_file_says(tmp_path):
    (tmp_path / ".env").write_text("REDIS_PASSWORD=chosen\nARBITER_RETENTION=90d\nARBITER_REDIS_URL=other\n")
    services = composed(tmp_path)
    assert services["password"]["environment"]["REDIS_PASSWORD"] == "chosen"
    expected = {"ARBITER_REDIS_URL": "", "ARBITER_RETENTION": "90d"}
    assert expected.items() <= services["keepers"]["environment"].items()


@pytest.fixture
def found(tmp_path):
    """What the overlay in the manual gives."""
    (overlay,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / "deployment.md").read_text(), re.DOTALL)
    shutil.copytree(DEPLOY / "kubernetes", tmp_path / "deploy" / "kubernetes")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "kustomization.yaml").write_text(overlay)
    (tmp_path / "mine" / ".env").write_text(
        "REDIS_PASSWORD=chosen\nPOSTGRES_PASSWORD=other\nINGRESS_ADDRESSES=10.1.0.0/24\n"
    )
    return list(yaml.safe_load_all(output_of("kubectl", "kustomize", tmp_path / "mine")))


@pytest.mark.system
def test_kubernetes_believes_and_admits_only_the_ingress(found):
    named = {(one["kind"], one["metadata"]["name"]): one for one in found}
    assert not any("ARBITER_TRUSTED_PROXIES" in one["data"] for one in found if one["kind"] == "ConfigMap")
    pod = named["Deployment", "arbiter-game"]["spec"]["template"]
    env = {one["name"]: one["valueFrom"]["secretKeyRef"] for one in pod["spec"]["containers"][0]["env"]}
    assert env["ARBITER_TRUSTED_PROXIES"] == env["PGPASSWORD"] | {"key": "INGRESS_ADDRESSES"}
    policy = named["NetworkPolicy", "arbiter-game"]["spec"]
    assert policy["podSelector"]["matchLabels"].items() <= pod["metadata"]["labels"].items()
    assert {port["port"]: rule.get("from") for rule in policy["ingress"] for port in rule["ports"]} == {
        "http": [{"namespaceSelector": {"matchLabels": {"arbiter/ingress": "true"}}}],
        "ops": None,
    }


@pytest.mark.system
def test_kubernetes_kills_a_frozen_game_pod_before_its_players_must_be_back(found):
    [game] = [
        one for one in found if (one["kind"], one["metadata"]["name"]) == ("Deployment", "arbiter-game")
    ]
    probe = game["spec"]["template"]["spec"]["containers"][0]["livenessProbe"]
    noticed_s = probe["periodSeconds"] + probe["failureThreshold"] * max(
        probe["periodSeconds"], probe["timeoutSeconds"]
    )
    # The kubelet runs the preStop hook for the grace period, and then always waits 2 s more.
    killed_s = noticed_s + probe["terminationGracePeriodSeconds"] + 2
    longest_reconnect_s = 1.5
    assert (killed_s + longest_reconnect_s) * 1000 < RETURN_MS


@pytest.mark.system
def test_the_overlay_in_the_manual_gives_every_role_its_probes_and_secret(found):
    def specs(kind):
        return {one["metadata"]["name"]: one.get("spec") for one in found if one["kind"] == kind}

    deployments, roles = specs("Deployment"), []
    for deployment in deployments.values():
        (container,) = deployment["template"]["spec"]["containers"]
        assert {"startupProbe", "livenessProbe", "readinessProbe"} <= container.keys()
        assert container["image"] != "arbiter" and container["envFrom"][1]["secretRef"]["name"] in specs(
            "Secret"
        )
        assert container["env"][0]["valueFrom"]["secretKeyRef"]["name"] in specs("Secret")
        roles += roles_in(container["args"])
    assert sorted(roles) == sorted(ROLES)
    for name, budget in specs("PodDisruptionBudget").items():
        assert budget["selector"] == deployments[name]["selector"]
    for scaler in specs("HorizontalPodAutoscaler").values():
        assert "replicas" not in deployments[scaler["scaleTargetRef"]["name"]]  # each apply would reset it
    assert "arbiter-game" in specs("PodDisruptionBudget").keys() & specs("HorizontalPodAutoscaler").keys()
