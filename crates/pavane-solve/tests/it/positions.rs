//! Positions as people type them, and what is refused.

use pavane_solve::{Error, Input};

use crate::{problem, puzzle, total};

const THREE: &str = "board='3x5';pieces='pentominoes:P,U,V'";
const DOMINOES: &str = "board='2x4';pieces='dominoes';copies=4";

/// `/` starts a line.
fn from(input: &Input, text: &str) -> Result<Input, Error> {
    input.starting_from(&text.replace('/', "\n"))
}

#[track_caller]
fn refusal(input: &Input, text: &str) -> String {
    let error = from(input, text).unwrap_err();
    assert!(error.is_refusal(), "{error}");
    error.to_string()
}

#[test]
fn labels_may_be_names_or_any_letters() {
    let input = puzzle(THREE);
    for text in ["VPPUU/VPPPU/VVVUU", "vppuu/vpppu/vvvuu", "12233/12223/11133", "AUUBB/AUUUB/AAABB"] {
        assert!(from(&input, text).unwrap().is_solved(), "{text}");
    }
    assert_eq!(total(&from(&input, "x..../x..../xxx..").unwrap()), 1);
}

#[test]
fn one_label_may_stand_for_several_pieces() {
    for (text, count) in [("..../....", 5), ("DD../DD..", 2), ("x..x/x..x", 2), ("xxx./xxx.", 1)] {
        assert_eq!(total(&from(&puzzle(DOMINOES), text).unwrap()), count, "{text}");
    }
    let two = puzzle("board='2x4';pieces=['dominoes','trominoes:L','monominoes'];copies='any'");
    assert_eq!(from(&two, "x.xx/x..x").unwrap().taken().unwrap().len(), 2);
}

#[test]
fn a_refusal_names_the_piece_and_the_cells() {
    let input = puzzle(THREE);
    assert_eq!(refusal(&input, "....UU/.....U/....UU"), "`U` is off the board at [5, 0], [5, 1], [5, 2]");
    assert_eq!(refusal(&input, "PP.../P..../....."), "`P` does not have the shape of [0, 0], [1, 0], [0, 1]");
    assert_eq!(refusal(&input, "qq.../...../....."), "no piece has the shape of `q` on [0, 0], [1, 0]");
    assert!(refusal(&input, "UU.UU/U...U/UU.UU").contains("a copy too many: the puzzle has 1"));
    assert!(refusal(&input, r#"{"pieces":[{"name":"Q","cells":[[0,0]]}]}"#).contains("no piece `Q`"));

    let pair = r#"{"pieces":[{"name":"a","cells":[[0,0],[1,0]]},{"name":"b","cells":[[1,0],[1,1]]}]}"#;
    let input = puzzle("board='2x2';[piece.a];shape='##';turns=false;[piece.b];shape='##'");
    assert_eq!(refusal(&input, pair), "`b` is on [1, 0], where `a` lies already");
    assert!(refusal(&input, "a./a.").contains("must lie as drawn"));
    assert!(refusal(&input, r#"{"pieces":[{"name":"b","cells":[[0,0],[0,0]]}]}"#).contains("shape"));
    assert!(refusal(&input, r#"{"pieces":[{"name":"b","cells":[[0,2147483647],[0,0]]}]}"#).contains("off"));
    assert!(
        refusal(&puzzle("board='2x3';flips=false;[piece.S];shape='.##/##.'"), "SS./.SS").contains("mirrored")
    );
}

#[test]
fn colours_of_a_burrtools_piece_are_checked() {
    let file = "<puzzle version='2'><colors><color/><color/></colors><shapes>\
        <voxel x='2' y='1' z='1'>#1#2</voxel><voxel x='1' y='1' z='1'>#1</voxel></shapes><problems><problem>\
        <result id='0'/><shapes><shape id='1' count='2'/></shapes><bitmap><pair piece='0' result='0'/></bitmap>\
        </problem></problems></puzzle>";
    let input =
        pavane_place::Puzzle::from_xmpuzzle(file.as_bytes(), None, &Default::default()).unwrap().into();
    assert!(from(&input, "x.").is_ok());
    assert!(refusal(&input, ".x").contains("colours"));
}

#[test]
fn copies_under_one_label_are_cut_as_a_burrtools_file_s_colours_allow() {
    for board in ["#1#1#2#2", "#1#2#1#2"] {
        let file = format!(
            "<puzzle version='2'><colors><color/><color/></colors><shapes>\
             <voxel x='2' y='2' z='1'>{board}</voxel><voxel x='2' y='1' z='1'>#1#2</voxel></shapes>\
             <problems><problem><result id='0'/><shapes><shape id='1' count='2'/></shapes>\
             <bitmap><pair piece='0' result='0'/><pair piece='1' result='1'/></bitmap>\
             </problem></problems></puzzle>"
        );
        let puzzle = pavane_place::Puzzle::from_xmpuzzle(file.as_bytes(), None, &Default::default());
        assert!(from(&puzzle.unwrap().into(), "xx/xx").unwrap().is_solved(), "{board}");
    }
}

#[test]
fn unreadable_text_is_no_refusal() {
    for text in
        ["", "PP/PP", "{\"pieces\":[", "{\"options\":[1]}", "{\"pieces\":[{\"name\":\"P\",\"cells\":[[1]]}]}"]
    {
        assert!(!from(&puzzle(THREE), text).unwrap_err().is_refusal(), "{text}");
    }
    assert!(matches!(from(&puzzle(DOMINOES), "..../....//..../...."), Err(Error::SeveralPositions(4))));
    let errors: Vec<_> =
        puzzle(DOMINOES).positions("....\n....\n\n....\n...\n").filter_map(|read| read.1.err()).collect();
    assert!(errors[0].to_string().starts_with("line 5"), "{errors:?}");
}

#[test]
fn layers_may_be_stacked_and_a_legend_stand_apart() {
    let input = puzzle("board='2x2x2';[piece.slab];shape='2x2';copies=2");
    let text = "aa\r\naa\r\n\r\nbb\r\nbb\r\n\r\na b = slab\r\n\r\nab\r\nab\r\n\r\nab\r\nab\r\n";
    let read: Vec<_> = input.positions(text).map(|(line, read)| (line, read.unwrap().is_solved())).collect();
    assert_eq!(read, [(1, true), (9, true)]);
}

#[test]
fn options_are_read_as_written_or_by_number() {
    let input = problem("2|a b | x;a;a;a x:R;b x:R;b x:G;x");
    assert_eq!(total(&from(&input, "| mine/x:R   a").unwrap()), 2);
    assert_eq!(total(&from(&input, "{\"options\":[4]}").unwrap()), 1);
    assert!(from(&input, "a/a/b x:G").unwrap().is_solved() && !from(&input, "a/b x:G").unwrap().is_solved());
    assert_eq!(refusal(&input, "a x:R/b x:G"), "option 4, `b x:G`, conflicts with the others on `x`");
    for (text, words) in
        [("a/a/a", "twice"), ("a/a/a x:R", "`a`"), ("x", "primary"), ("c", "no option is `c`")]
    {
        assert!(refusal(&input, text).contains(words), "{text}");
    }
    assert_eq!(refusal(&input, "{\"options\":[6]}"), "there is no option 6");
}

#[test]
fn the_exported_rest_has_the_same_count() {
    let coloured = problem("2|a b | x y;a;a y:1;a x:R;b x:R y:1;b x:G;b y:2");
    for position in [from(&puzzle(DOMINOES), "x.../x..."), from(&coloured, "a x:R")] {
        let position = position.unwrap();
        let mut text = Vec::new();
        position.export_to(pavane_solve::Export::Dlx, &mut text).unwrap();
        assert_eq!(total(&position), 3);
        assert_eq!(total(&problem(&String::from_utf8(text).unwrap())), 3);
    }
}

#[test]
fn an_empty_text_is_only_the_empty_solution() {
    assert!(from(&problem("0:1|a;a"), "").unwrap().is_solved());
    assert!(matches!(from(&problem("a;a"), ""), Err(Error::Empty)));
}

#[test]
fn a_coordinate_may_have_a_point_but_no_fraction() {
    let at =
        |x| from(&puzzle(DOMINOES), &format!(r#"{{"pieces":[{{"name":"D","cells":[[0,0],[{x},0]]}}]}}"#));
    assert_eq!(total(&at("1.0").unwrap()), 2);
    assert!(at("1.5").unwrap_err().to_string().contains("whole number"));
}
