"""Problems from matrices of 0 and 1."""

import pickle
import random
from itertools import combinations

import numpy
import pandas
import pytest
from scipy import io, sparse

import pavane
from pavane import InputError, Problem

SPARSE = ["bsr", "coo", "csc", "csr", "dia", "dok", "lil"]
FORMS = {
    "lists": lambda rows: rows,
    "iterators": lambda rows: (map(bool, row) for row in rows),
    "rows of numpy": lambda rows: list(numpy.array(rows)),
    "columns first": numpy.asfortranarray,
    "frame": pandas.DataFrame,
    "sparse matrix": sparse.csr_matrix,
    **{kind: lambda rows, kind=kind: numpy.array(rows, kind) for kind in ("bool", "int8", "float", "object")},
    **{kind: lambda rows, kind=kind: sparse.coo_array(rows).asformat(kind) for kind in SPARSE},
}
FILES = {
    "pandas.csv": lambda path, rows: pandas.DataFrame(rows).to_csv(path),
    "named.tsv": lambda path, rows: pandas.DataFrame(rows, [*"abcdefgh"], [*"wxyz"]).to_csv(path, sep="\t"),
    "numpy.csv.gz": lambda path, rows: numpy.savetxt(path, rows, delimiter=","),
    "dense.mtx": lambda path, rows: io.mmwrite(path, numpy.array(rows)),
    "sparse.mtx": lambda path, rows: io.mmwrite(path, sparse.coo_array(rows)),
}


def covers(rows):
    usable = [number for number, row in enumerate(rows) if any(row)]
    subsets = (list(chosen) for size in range(1, len(usable) + 1) for chosen in combinations(usable, size))
    return sorted(chosen for chosen in subsets if (numpy.array(rows)[chosen].sum(axis=0) == 1).all())


def check_against_a_brute_force(read):
    generator, solvable = random.Random(1), 0
    for _ in range(20):
        rows = [[int(generator.random() < 0.3) for _ in range(4)] for _ in range(8)]
        expected = covers(rows)
        assert sorted(pavane.solutions(read(rows))) == expected
        solvable += bool(expected)
    assert 5 < solvable < 20


@pytest.mark.parametrize("form", FORMS)
def test_random_matrices_agree_with_a_brute_force(form):
    check_against_a_brute_force(lambda rows: Problem.from_matrix(FORMS[form](rows)))


@pytest.mark.parametrize("name", FILES)
def test_files_as_the_libraries_save_them_agree_with_a_brute_force(name, tmp_path):
    def read(rows):
        FILES[name](tmp_path / name, rows)
        return pickle.loads(pickle.dumps(pavane.load(tmp_path / name)))

    check_against_a_brute_force(read)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("rows.txt", b"1100\n0011\n1010\n0101\n", 'format="matrix"'),
        ("board.txt", b"oooo\noooo\n", "`o` is not part of a picture"),
        ("board.txt", b"XO\nOX\n", "`X` and `O`"),
        ("rows.csv", b"1,2\n1,2\n", "row 1, column 2"),
        ("rows.csv", b"B\xe4r;B\xf6r\n1;1\n", "line 1.*save it as UTF-8"),
    ],
)
def test_a_file_is_refused_as_the_command_refuses_it(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=words):
        pavane.count(tmp_path / name)


def test_rows_of_digits_in_a_table_are_a_matrix_unless_there_are_pieces(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("1100\n0011\n1010\n0101\n")
    assert pavane.count(path).total == 2
    assert pavane.count(path, pieces="monominoes", copies=8).total == 1


@pytest.mark.parametrize("form", FORMS)
def test_an_empty_column_must_be_covered(form):
    problem = Problem.from_matrix(FORMS[form]([[1, 0, 0], [0, 1, 0]]))
    assert pavane.count(problem).total == 0
    assert "no option has `2`" in problem.notes[0]


def test_a_matrix_with_no_rows_keeps_its_columns():
    for matrix in (numpy.zeros((0, 2)), numpy.zeros((0, 2), object), sparse.csr_array((0, 2))):
        assert pavane.count(Problem.from_matrix(matrix)).total == 0
    assert pavane.count(Problem.from_matrix([])).total == 1


def test_columns_take_bounds_and_rows_costs():
    rows = [[1, 0], [1, 1], [1, 1]]
    assert pavane.count(Problem.from_matrix(rows, secondary=[1])).total == 3
    twice = Problem.from_matrix(rows, multiplicities={0: 2}, costs=numpy.array([0.1, 0.3, 0.2]))
    assert [(str(cost), chosen) for cost, chosen in pavane.best(twice, 3)] == [
        ("0.3", [0, 2]),
        ("0.4", [0, 1]),
    ]
    with pytest.raises(InputError, match="no column 2"):
        Problem.from_matrix(rows, secondary=[2])


def test_a_frame_names_its_rows_and_columns():
    frame = pandas.DataFrame({"Mon": [1, 0, 1], "Tue": [False, True, True]}, index=["Ann", "Bo", "Cy"])
    assert sorted(pavane.solutions(Problem.from_matrix(frame))) == [["Ann", "Bo"], ["Cy"]]
    assert pavane.count(Problem.from_matrix(frame, secondary=["Tue"]).given(["Ann"])).total == 1
    with pytest.raises(InputError, match="two rows have the label 'Bo'"):
        Problem.from_matrix(frame.rename(index={"Cy": "Bo"}))


def test_stored_zeros_are_no_ones_and_the_callers_matrix_stays():
    matrix = sparse.csr_array(([1, 0, 0.5, 0.5], [0, 1, 1, 1], [0, 2, 4]), shape=(2, 2))
    assert pavane.solve(Problem.from_matrix(matrix)) == [0, 1]
    assert matrix.data.tolist() == [1, 0, 0.5, 0.5]


def test_a_sparse_matrix_is_never_made_dense():
    """That would take 720 GB."""
    assert len(pavane.solve(Problem.from_matrix(sparse.eye_array(300_000)))) == 300_000


def test_a_fault_far_down_an_array_is_placed():
    matrix = numpy.zeros((3000, 1000), "int8")
    matrix[2999, 7] = -1
    with pytest.raises(InputError, match="row 2999, column 7 of the matrix is -1"):
        Problem.from_matrix(matrix)


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        ([[1, 0], [0, 2]], "row 1, column 1 of the matrix is 2,"),
        ([[1, "0"]], "row 0, column 1 of the matrix is '0'"),
        ([[[1]]], r"row 0, column 0 of the matrix is \[1\]"),
        ([[1, 0], [1]], "row 1 of the matrix has 1 columns, and row 0 has 2"),
        (numpy.array([[1, numpy.nan]]), "row 0, column 1 of the matrix is nan"),
        (numpy.array([[1, None]]), "row 0, column 1 of the matrix is None"),
        (numpy.ma.array([[1, 0]], mask=[[0, 1]]), "row 0, column 1 of the matrix is None"),
        (pandas.DataFrame([[1, None]], dtype="Int64"), "row 0, column 1"),
        (numpy.ones(3), r"two dimensions, and this has the shape \(3,\)"),
        (sparse.coo_array(([1, 1], ([1, 1], [0, 0]))), "row 1, column 0 of the matrix is 2,"),
        (sparse.coo_array((10**12, 1)), "at most 50000000 rows"),
        (sparse.coo_array((1, 10**12)), "at most 10000000 columns"),
    ],
)
def test_a_faulty_matrix_names_the_place(matrix, cause):
    with pytest.raises(InputError, match=cause):
        Problem.from_matrix(matrix)


@pytest.mark.parametrize("matrix", ["10", ["10", "01"], [1, 0], [{0, 1}], {(1, 0): 1}, None])
def test_what_has_no_rows_is_refused(matrix):
    with pytest.raises(TypeError, match="must be a list"):
        Problem.from_matrix(matrix)


@pytest.mark.parametrize("matrix", [numpy.eye(2, dtype=int), numpy.eye(2, dtype=bool), [[1, 0], [0, 1]]])
def test_a_matrix_in_place_of_options_is_refused(matrix):
    with pytest.raises(InputError, match=r"Problem\.from_matrix.*`primary`"):
        Problem(matrix)
    assert pavane.count(Problem.from_matrix(matrix)).total == 1


@pytest.mark.parametrize(
    "matrix",
    [numpy.eye(3), [[1, 0, 1]], sparse.eye_array(2), sparse.dok_array((2, 2)), pandas.DataFrame([[1]])],
)
@pytest.mark.parametrize("call", [Problem, pavane.count])
def test_where_a_matrix_is_refused_the_message_says_what_reads_it(call, matrix):
    with pytest.raises((InputError, TypeError), match=r"Problem\.from_matrix"):
        call(matrix)


def test_items_may_be_named_0_and_1():
    assert pavane.count(Problem([[0], [1], [0, 1]])).total == 2
    assert pavane.count(Problem([[0, 1], [1, 0]], primary=[0, 1])).total == 2
    assert pavane.count(Problem(numpy.array([[0, 1], [2, 3]]))).total == 1


def test_the_package_imports_none_of_them(python):
    script = """import pavane, sys
print(pavane.count(pavane.Problem.from_matrix([[1]])), {"numpy", "scipy", "pandas"} & set(sys.modules))"""
    assert python("-c", script).communicate() == ("1 solution set()\n", "")
