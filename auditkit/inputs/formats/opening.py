"""From a file of any format to the tables in it that a dataset means."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import polars as pl

from auditkit.core.errors import AuditError, Key, raise_if_shortage, suggestion
from auditkit.inputs import files
from auditkit.inputs.files import File
from auditkit.inputs.formats import delimited, json_records, workbook
from auditkit.inputs.formats.sheet import Wanted, as_table
from auditkit.inputs.formats.table import GEOMETRY, Table, header_names, numbered
from auditkit.inputs.values.text import find_headers, like, strings

_ROWS_A_BLOCK = 1_000_000


def open_tables(path: Path, wanted: Wanted, key: Key = ()) -> list[Table]:
    """Every sheet, layer and zipped file that the path holds."""
    with readable(path.name, key):
        file = File(path)
        if file.suffix not in files.ARCHIVES:
            return _tables(file, wanted)
        members = file.members()
        tables = [
            replace(table, sheet=table.sheet or member.name)
            for member in members
            if member.suffix in files.DATA
            for table in _tables(member, wanted)
        ]
        if any(member.suffix == ".gdbtable" for member in members):
            from auditkit.inputs.formats import layers

            tables += layers.of_geodatabases(file, members)
        return tables


def choose(
    tables: list[Table], path: Path, sheet: str | None, wanted: Wanted, key: Key
) -> list[Table]:
    """The tables that `sheet` names, or else the only one that has the wanted columns."""
    tables = [table for table in tables if table.headers]
    sheets = [table.sheet for table in tables]
    if not tables:
        raise AuditError(f"{path.name} holds no table.", "Export it again.", (*key, "file"))
    if sheet and any(sheets):
        if named := [tables[i] for i in like(strings(sheets), sheet).arg_true()]:
            return with_headers(named, key)
        message = f'{path.name} has no sheet or layer named "{sheet}".'
        raise AuditError(message, suggestion(sheet, sheets), (*key, "sheet"))
    fits = [
        (find_headers(wanted.headers, table.headers).count(), GEOMETRY in table.headers)
        for table in tables
    ]
    best = [table for table, fit in zip(tables, fits, strict=True) if fit == max(fits)]
    if len(best) > 1 and max(fits)[0] == len(wanted.headers):
        raise AuditError(
            f"{path.name} has {len(best)} sheets or layers that fit: "
            f"{', '.join(table.sheet for table in best[:20])}.",
            f'Name one, as sheet: {best[0].sheet}, or read them all with sheet: "*".',
            (*key, "file"),
        )
    return with_headers(best[:1], key)


def with_headers(tables: list[Table], key: Key = ()) -> list[Table]:
    """Taken for headers, a record would be lost from the count and quoted in the spec."""
    for table in tables:
        if not table.has_headers:
            raise AuditError(
                f"This file has no headers: {table.name} begins with a record.",
                "Add a row above it that names each column, such as Date, Offence, Latitude.",
                (*key, "file") if key else (),
            )
    return tables


@contextmanager
def readable(name: str, key: Key) -> Iterator[None]:
    """The one place where a library's failure to read a file becomes a message."""
    key = (*key, "file") if key else ()
    try:
        yield
    except AuditError as error:
        raise AuditError.of(replace(each, key=each.key or key) for each in error.problems) from None
    except (Exception, pl.exceptions.PanicException) as error:
        raise_if_shortage(error)
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0][:200]
        raise AuditError(
            f"{name} cannot be read: {cause.rstrip('.') or type(error).__name__}.",
            "It may be damaged, cut short, protected by a password, or not of the kind that the "
            "ending of its name says. Download or export it again.",
            key,
        ) from error


def _tables(file: File, wanted: Wanted) -> list[Table]:
    if file.suffix in files.WORKBOOKS:
        return [as_table(sheet, wanted) for sheet in workbook.open_sheets(file)]
    if file.suffix in files.JSON:
        return json_records.open_tables(file)
    if file.suffix in files.PARQUET:
        return [_of_parquet(file)]
    if file.suffix in files.LAYERS:
        from auditkit.inputs.formats import layers  # GDAL takes most of a second to load

        return layers.open_tables(file)
    return [as_table(delimited.open_sheet(file, wanted), wanted)]


def _of_parquet(file: File) -> Table:
    is_packed = file.member or file.path.suffix.lower() == ".gz"
    source = file.read() if is_packed else file.path.absolute()
    scan = pl.scan_parquet(source, glob=False, hive_partitioning=False)
    schema = scan.collect_schema()
    names = schema.names()
    with file.open() as stream:
        geo = json.loads(pl.read_parquet_metadata(stream).get("geo", "{}"))
    shapes = geo.get("primary_column")
    crs = geo["columns"][shapes].get("crs") if shapes else None
    headers = header_names([GEOMETRY if name == shapes else name for name in names])

    def cells(header: str) -> pl.Expr:
        place = headers.index(header)
        column, kind = pl.nth(place), schema.dtypes()[place]
        if kind == pl.Duration:  # as pandas stores a time of day
            clock = (pl.datetime(2000, 1, 1) + column).dt.strftime("%H:%M:%S")
            is_in_a_day = column.is_between(pl.duration(days=0), pl.duration(days=1), "left")
            column = pl.when(is_in_a_day).then(clock).otherwise(column.dt.to_string("polars"))
        elif isinstance(kind, pl.List) and not kind.inner.is_nested():
            column = column.cast(pl.List(pl.String)).list.join("; ")
        return column.alias(header)

    def blocks(wanted: Sequence[str]) -> Iterator[pl.DataFrame]:
        columns = [cells(name) for name in wanted or headers[:1]]
        row = 1
        for block in scan.select(columns).collect_batches(chunk_size=_ROWS_A_BLOCK):
            yield numbered(block, wanted, row)
            row += block.height

    return Table(file.name, headers, blocks, crs=json.dumps(crs) if crs else None)
