"""Make, import and export this user's signing key, and choose whose keys they trust."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, pkcs12

from auditkit.core.errors import AuditError
from auditkit.core.file_locks import when_free
from auditkit.signing import certificates, keystore
from auditkit.signing.certificates import describe, own_certificate_file, read_certificates
from auditkit.signing.identity import open_key, restore_certificate
from auditkit.signing.manifest import MANIFEST
from auditkit.signing.trust import Purpose, load_trust, trusted_folder
from auditkit.signing.verdict import Signer
from auditkit.workflows.new_file import write_whole

_LONGEST_NAME_BYTES = 64  # the limit on a certificate's common name


def own_signer(ask: Callable[[], str] | None = None) -> Signer:
    """`ask` gives the key's passphrase, which is needed only if the certificate's file is lost."""
    if not keystore.is_occupied():
        raise AuditError("You have no signing key yet.", "Make one with `auditkit keys create`.")
    if not keystore.own_key_file().exists():
        raise keystore.lost_key()
    restore_certificate(ask)
    return describe(read_certificates(own_certificate_file())[0])


def is_locked() -> bool:
    """Whether the user's own key needs a passphrase to be typed."""
    try:
        open_key(keystore.own_key_file(), None)
    except AuditError:
        return True
    return False


def create_key(name: str | None, ask: Callable[[], str] | None, retire: bool) -> Path | None:
    """`ask` gives the new key's passphrase. Returns where the earlier key went."""
    name = keystore.ANONYMOUS if name is None else name.strip()
    if not name.isprintable() or not 0 < len(name.encode()) <= _LONGEST_NAME_BYTES:
        raise AuditError(
            f"A key's name is one line of up to {_LONGEST_NAME_BYTES} letters.",
            "Shorten it. An accented letter counts as two or more.",
        )
    _require_room(retire)
    return _install(retire, *keystore.new_key(name), [], os.fsencode(ask()) if ask else None)


def import_key(
    file: Path, chain: Path | None, ask: Callable[[], str] | None, retire: bool
) -> Path | None:
    """Keep a PKCS#12 file's key under the same passphrase. Returns where the earlier key went."""
    _, passphrase, contents = open_key(file, ask)
    assert contents.cert
    with suppress(AuditError):
        restore_certificate(lambda: os.fsdecode(passphrase or b""))
    certificate = contents.cert.certificate
    is_backup = certificate.public_bytes(Encoding.DER) == keystore.stored_certificate()
    _require_room(retire or is_backup)
    issuers = [each.certificate for each in contents.additional_certs]
    for each in read_certificates(chain) if chain else []:
        issuers.append(x509.load_der_x509_certificate(each.dump()))
    key = cast(pkcs12.PKCS12PrivateKeyTypes, contents.key)
    retired = _install(retire or is_backup, key, certificate, issuers, passphrase)
    return None if is_backup else retired


def export_key(out: Path, private: bool, ask: Callable[[], str] | None = None) -> None:
    """Write the certificate, or a backup of the whole key, to a new file."""
    own_signer(ask)
    with _writing(out):
        if private:
            keystore.write_private(out, keystore.own_key_file().read_bytes())
        else:
            write_whole(out, own_certificate_file().read_bytes())


def trust(item: str, purpose: Purpose = "signers", name: str = "") -> list[str]:
    """Trust a fingerprint, or every certificate in a file. Returns their fingerprints.

    `name` is kept with a fingerprint, as a reminder of whose it is.
    """
    if fingerprint := certificates.as_fingerprint(item):
        found = {fingerprint: (".fingerprint", name.encode(errors="replace"))}
    else:
        found = {
            describe(each).fingerprint: (".pem", certificates.as_pem(each))
            for each in read_certificates(Path(item))
        }
        if Path(item).with_name(MANIFEST).exists():
            raise AuditError(
                f'"{item}" came with a report, and a forged report would bring a forged one.',
                "Get the fingerprint from the signer by another route, and trust that.",
            )
    folder = trusted_folder() / purpose
    with _writing(folder):
        certificates.home().mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
        for fingerprint, (suffix, content) in found.items():
            draft = folder / f"{fingerprint.replace(' ', '')}.partial"
            draft.write_bytes(content)
            stored = draft.replace(draft.with_suffix(suffix))
            (folder.parent / stored.name).unlink(missing_ok=True)  # there it served both purposes
    return list(found)


def names_an_authority(item: str) -> bool:
    is_file = not certificates.as_fingerprint(item)
    return is_file and any(each.ca for each in read_certificates(Path(item)))


def untrust(text: str) -> None:
    folder, digits = trusted_folder(), certificates.as_fingerprint(text) or "none"
    if not (files := list(folder.rglob(f"{digits.replace(' ', '')}.*"))):
        raise AuditError(
            f'`auditkit keys trust` has stored no key with the fingerprint "{text}".',
            f'`auditkit keys show` lists them. A file that you put in "{folder}" can be deleted.',
        )
    with _writing(folder):
        for file in files:
            file.unlink()


def trusted_keys(purpose: Purpose) -> dict[str, Signer | None]:
    """By fingerprint, with the holder where the certificate itself is known."""
    known = load_trust().signers if purpose == "signers" else load_trust().timestamps
    holders = {signer.fingerprint: signer for signer in map(describe, known.certificates)}
    return {fingerprint: holders.get(fingerprint) for fingerprint in sorted(known.fingerprints)}


def trusted_names() -> dict[str, str]:
    """Whose each trusted key is, by its fingerprint. It is blank where nobody has said."""
    noted = {
        certificates.in_groups(file.stem): file.read_text("utf-8", "replace")
        for file in trusted_folder().glob("*/*.fingerprint")
    }
    known = trusted_keys("signers") | trusted_keys("timestamps")
    return {each: who.name if who else noted.get(each, "") for each, who in known.items()}


def _install(
    retire: bool,
    key: pkcs12.PKCS12PrivateKeyTypes,
    certificate: x509.Certificate,
    chain: list[x509.Certificate],
    passphrase: bytes | None,
) -> Path | None:
    with _writing(certificates.home()):
        retired = keystore.retire_key() if retire and keystore.is_occupied() else None
        try:
            is_stored = keystore.store_key(key, certificate, chain, passphrase)
        except OSError:
            if retired:
                when_free(retired.rename, keystore.own_key_file().parent)
            raise
    if not is_stored:
        _require_room(retire=False)
    return retired


def _require_room(retire: bool) -> None:
    if keystore.is_occupied() and not retire:
        if not keystore.own_key_file().exists():
            raise AuditError(
                "Your signing key is missing, and this key would have another fingerprint.",
                "Restore its backup with `auditkit keys import FILE`, or add --retire-current to "
                "sign with this one from now on.",
            )
        raise AuditError(
            "You already have a signing key, and a key is never overwritten.",
            "Add --retire-current to move it aside and sign with the new one from now on.",
        )


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AuditError(
            f'Cannot write "{path}": {error.strerror}.',
            "Check the name, your permissions and the disk's space.",
        ) from None
