"""This user's own key, which is made once and never overwritten."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    NoEncryption,
    pkcs12,
)

from auditkit.core.clutter import is_clutter
from auditkit.core.errors import AuditError
from auditkit.core.file_locks import when_free
from auditkit.signing.certificates import home, own_certificate_file, read_certificates

# Every report publishes the certificate, so by default it names no user and no machine.
ANONYMOUS = "Self-issued auditkit key"
_LIFETIME = timedelta(days=30 * 365)
_FORMAT = b"1\n"


def own_key_file() -> Path:
    return own_certificate_file().with_name("key.p12")


def is_occupied() -> bool:
    """Whether the user has a key, or what remains of one."""
    return not all(map(_is_disposable, own_key_file().parent.glob("*")))


def stored_certificate() -> bytes | None:
    """As DER, unless its file is lost or damaged."""
    with suppress(AuditError):
        return bytes(read_certificates(own_certificate_file())[0].dump())
    return None


def lost_key() -> AuditError:
    return AuditError(
        f'Your signing key "{own_key_file()}" is missing.',
        "Restore its backup with `auditkit keys import FILE`. If there is none, make a key with a "
        "new fingerprint: `auditkit keys create --retire-current`.",
    )


def check_format() -> None:
    file = own_key_file().with_name("format")
    if file.exists() and file.read_bytes().split() != _FORMAT.split():
        raise AuditError(
            f'The key in "{file.parent}" was stored by a later version.', "Upgrade auditkit."
        )


def new_key(holder: str = ANONYMOUS) -> tuple[ec.EllipticCurvePrivateKey, x509.Certificate]:
    key = ec.generate_private_key(ec.SECP256R1())
    return key, _self_signed(key, holder)


def store_key(
    key: pkcs12.PKCS12PrivateKeyTypes,
    certificate: x509.Certificate,
    chain: Iterable[x509.Certificate] = (),
    passphrase: bytes | None = None,
) -> bool:
    """Make this the user's own key. Returns False, changing nothing, if they already have one."""
    lock = BestAvailableEncryption(passphrase) if passphrase else NoEncryption()
    files = {
        own_key_file().name: pkcs12.serialize_key_and_certificates(
            None, key, certificate, list(chain), lock
        ),
        own_certificate_file().name: certificate.public_bytes(Encoding.PEM),
        "format": _FORMAT,
    }
    folder = own_key_file().parent
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, folder.name)
        draft.mkdir(mode=0o700)
        for name, content in files.items():
            write_private(draft / name, content)
        with suppress(OSError):
            left = list(folder.iterdir())  # listed once, as another run may fill it at any moment
            if all(map(_is_disposable, left)):
                for file in left:
                    file.unlink()
                folder.rmdir()
        try:
            # A rename never replaces a folder that holds files, so the first of two runs wins.
            when_free(draft.rename, folder)
        except OSError:
            if own_key_file().exists():
                return False
            raise
    return True


def retire_key() -> Path:
    """Move the user's key aside, and return where it now is."""
    retired = home() / "retired"
    retired.mkdir(mode=0o700, exist_ok=True)
    return when_free(
        own_key_file().parent.rename, retired / f"{datetime.now(UTC):%Y-%m-%d}-{token_hex(3)}"
    )


def write_private(path: Path, content: bytes) -> None:
    """A new file that only its owner can read."""
    path.touch(mode=0o600, exist_ok=False)
    try:
        with path.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        path.unlink()  # half a key would pass for a backup
        raise


def _is_disposable(file: Path) -> bool:
    return file.name == "format" or is_clutter(file.name)


def _self_signed(key: ec.EllipticCurvePrivateKey, holder: str) -> x509.Certificate:
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, holder)])
    start = datetime.now(UTC) - timedelta(days=1)  # a reader's clock may be behind
    signing_only = x509.KeyUsage(
        digital_signature=True,
        content_commitment=True,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        key_cert_sign=False,
        crl_sign=False,
        encipher_only=False,
        decipher_only=False,
    )
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(signing_only, critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
