"""S3-style storage for copies of groups. Litestream writes and reads them, and rclone lists and deletes them."""

import datetime
import json
import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from scorekeeper.engine.errors import ScorekeeperError

from .ids import GROUP_ID

_SETTINGS = ("REPLICA_ENDPOINT", "REPLICA_REGION", "REPLICA_PATH", "REPLICA_KEY_ID", "REPLICA_SECRET")
_OTHER_SETTINGS = ("AWS_", "LITESTREAM_", "RCLONE_")
"""Variables meant for some other storage could send the two programs to different places."""
_TIME = "%Y%m%dT%H%M%S.%f%z"
_FILE_OF_A_COPY = re.compile(rf"(?P<group>{GROUP_ID})/(?P<time>\d{{8}}T\d{{6}}\.\d{{6}}Z)/.+\.ltx")
_MOST_SECONDS = 900


class BucketFailed(ScorekeeperError):
    pass


@dataclass(frozen=True, order=True)
class GroupCopy:
    """A whole group, with every change made up to `time`. Each is a Litestream replica of its own."""

    group: str
    time: datetime.datetime

    @property
    def name(self) -> str:
        return f"{self.group}/{self.time.strftime(_TIME).replace('+0000', 'Z')}"


class Bucket:
    def __init__(self, settings: Mapping[str, str]) -> None:
        """All are required, since the two programs would otherwise guess at a cloud and its credentials."""
        if missing := [name for name in _SETTINGS if not settings.get(name)]:
            raise BucketFailed(f"Set {', '.join(missing)}, as in deploy/replica.env.")
        if not settings["REPLICA_ENDPOINT"].startswith(("https://", "http://")):
            raise BucketFailed("REPLICA_ENDPOINT must start with https://.")
        self._path = settings["REPLICA_PATH"].strip("/")
        if not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)*", self._path, re.ASCII):
            raise BucketFailed("REPLICA_PATH must be a bucket and a folder in it, such as my-bucket/a.")
        self._query = urlencode({"endpoint": settings["REPLICA_ENDPOINT"], "region": settings["REPLICA_REGION"]})
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_OTHER_SETTINGS)}
        self._environment = {
            **inherited,
            "AWS_ACCESS_KEY_ID": settings["REPLICA_KEY_ID"],
            "AWS_SECRET_ACCESS_KEY": settings["REPLICA_SECRET"],
            "AWS_EC2_METADATA_DISABLED": "true",
            "GOGC": "25",  # Memory is scarcer than time.
            "RCLONE_CONFIG": os.devnull,
            "RCLONE_S3_PROVIDER": "Other",
            "RCLONE_S3_ENDPOINT": settings["REPLICA_ENDPOINT"],
            "RCLONE_S3_REGION": settings["REPLICA_REGION"],
            "RCLONE_S3_ACCESS_KEY_ID": settings["REPLICA_KEY_ID"],
            "RCLONE_S3_SECRET_ACCESS_KEY": settings["REPLICA_SECRET"],
        }

    def copies(self) -> dict[GroupCopy, list[str]]:
        """With the files of each. Anything else in the bucket is left out, and so is never deleted."""
        files = defaultdict(list)
        for line in self._rclone("lsf", "--recursive", "--files-only").splitlines():
            if found := _FILE_OF_A_COPY.fullmatch(line):
                time = datetime.datetime.strptime(found["time"], _TIME)
                files[GroupCopy(found["group"], time)].append(line)
        return dict(files)

    def send(self, databases: Mapping[GroupCopy, Path]) -> None:
        """Litestream writes to the databases, and keeps files beside them."""
        listed = [{"path": str(path), "replica": {"url": self._url(copy)}} for copy, path in databases.items()]
        config = json.dumps({"logging": {"level": "error", "stderr": True}, "dbs": listed})
        self._run("litestream", "replicate", "-once", "-no-expand-env", "-config", "/dev/stdin", given=config)

    def fetch(self, copy: GroupCopy, database: Path) -> None:
        self._run("litestream", "restore", "-integrity-check", "quick", "-o", str(database), self._url(copy))

    def delete_files(self, files: Iterable[str]) -> None:
        if names := "\n".join(files):
            self._rclone("delete", "--files-from-raw", "-", "--no-traverse", "--checkers", "32", given=names)

    def delete_group(self, group: str) -> None:
        self._rclone("delete", folder=f"{group}/")

    def _url(self, copy: GroupCopy) -> str:
        return f"s3://{self._path}/{copy.name}?{self._query}"

    def _rclone(self, verb: str, *options: str, folder: str = "", given: str = "") -> str:
        # The next round tries again, so rclone need not go on for minutes.
        patience = ("--retries", "1", "--low-level-retries", "2")
        return self._run("rclone", verb, f":s3:{self._path}/{folder}", *patience, *options, given=given)

    def _run(self, program: str, *arguments: str, given: str = "") -> str:
        try:
            done = subprocess.run(
                [program, *arguments],
                input=given,
                env=self._environment,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_MOST_SECONDS,
            )
        except FileNotFoundError:
            raise BucketFailed(f"Copies need {program}. Install it, as docs/hosting.md says.") from None
        except subprocess.TimeoutExpired:
            raise BucketFailed(f"{program} was stopped after {_MOST_SECONDS} seconds.") from None
        if done.returncode:
            last_line = (done.stderr or done.stdout).strip().rpartition("\n")[2]
            raise BucketFailed(f"{program} failed: {last_line}")
        return done.stdout
