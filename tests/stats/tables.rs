//! `rate` on the tables that leagues, clubs and ladders keep.

use std::path::Path;

use crate::rate::columns;
use crate::workdir::Workdir;

/// Each player's `name,wins,draws,losses` in order of name, and the warnings.
fn records(table: &str, flags: &str) -> (String, String) {
    let dir = Workdir::new();
    dir.write("t.csv", table.replace('|', "\n") + "\n");
    let warnings = dir.exit(0, &format!("rate t.csv {flags} --out out")).1;
    let mut rows = columns(&dir.read("out/elo.csv"), &["bot", "wins", "draws", "losses"]);
    rows.sort();
    (rows.join(" "), warnings)
}

/// Ada wins in each seat, loses one game and draws one.
const FOUR_GAMES: &str = "Ada,2,1,1 Bo,1,1,2";

#[test]
fn the_usual_headers_need_no_flag() {
    for table in [
        "Div,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,HTR,PH,PA|E0,Ada,Bo,2,1,H,0,1,A,1.5,3|E0,Bo,Ada,0,3,A,0,0,D,2,2|\
         E0,Ada,Bo,0,1,A,0,0,D,2,2|E0,Bo,Ada,0,0,D,0,0,D,2,2",
        "Home,Away,Res|Ada,Bo,H|Bo,Ada,A|Ada,Bo,Away win|Bo,Ada,D",
        "home_team,away_team,home_score,away_score,neutral|Ada,Bo,1E+01,9,TRUE|Bo,Ada,0,1.0,FALSE|Ada,Bo,1,2,FALSE|Bo,Ada,0,0,",
        "Date,Start (ET),Visitor/Neutral,PTS,Home/Neutral,PTS,,|1 May,7:30p,Ada,101,Bo,99,Box Score,|\
         2 May,8:00p,Bo,88,Ada,100,,OT|3 May,,Ada,90,Bo,91|4 May,,Bo,95,Ada,95",
        "Visitor,G,Home,G.1|Ada,3,Bo,2|Bo,0,Ada,1|Ada,1,Bo,4|Bo,2,Ada,2",
        "away_team,away_score,home_team,home_score,result|Ada,21,Bo,20,-1|Bo,3,Ada,10,7|Ada,7,Bo,9,2|Bo,6,Ada,6,0",
        "Week,Winner/tie,,Loser/tie,,PtsW,PtsL|1,Ada,@,Bo,,24,20|2,Ada,,Bo,,9,3|3,Bo,,Ada,,7,0|4,Bo,@,Ada,,20,20",
        "Winner/tie,,Loser/tie,Pts,Pts|Ada,@,Bo,24,20|Ada,,Bo,9,3|Bo,,Ada,7,0|Bo,@,Ada,20,20",
        "winner_id,winner_name,loser_id,loser_name,score,draw|1,Ada,2,Bo,6-4 7-6(5),0|1,Ada,2,Bo,3-6 2-2 RET,|\
         2,Bo,1,Ada,W/O,no|2,Bo,1,Ada,,yes",
        "Round,Team 1,FT,Team 2|1,Ada,2–1,Bo|2,Bo,0 : 3 (0:1),Ada|3,Ada,1-2 aet,Bo|4,Bo,1-1 (4-3 pens),Ada",
        "Player A,Player B,Score|Ada,Bo,6-4 3-6 7-6(5)|Bo,Ada,\"9-11, 8-11\"|Ada,Bo,½-1½|Bo,Ada,1-1",
        "player1,player2,winner,score|Ada,Bo,Ada,21-15|Bo,Ada,Ada,21-9|Ada,Bo,Bo,21-3|Ada,Bo,tie,20-20",
        "turns,victory_status,winner,white_id,black_id,moves|1,mate,white,Ada,Bo,e4|1,resign,black,Bo,Ada,e4|\
         1,outoftime,black,Ada,Bo,e4|1,draw,,Bo,Ada,e4",
        "white_username,black_username,white_result,black_result|Ada,Bo,win,checkmated|Bo,Ada,timeout,win|\
         Ada,Bo,resigned,win|Bo,Ada,agreed,agreed",
        "Bo.,White,Pts.,Result,Pts.,Black|1,Ada,0,1 - 0,2,Bo|1,Bo,2,- - +,1,Ada|1,Ada,2,0 - 1,2,Bo|1,Bo,3,½ - ½,2,Ada",
        "Black,White,Result|Ada,Bo,B+R|Bo,Ada,W+3.5|Ada,Bo,W+T|Bo,Ada,Draw",
        "Black,White,Result|Ada,Bo,0-1|Bo,Ada,1-0|Ada,Bo,W|Bo,Ada,½-½",
        "Opponent,Player,Result|Bo,Ada,W|Bo,Ada,won|Bo,Ada,L|Bo,Ada,T",
        "model_a,model_b,winner|Ada,Bo,model_a|Bo,Ada,model_b|Ada,Bo,model_b|Bo,Ada,tie (bothbad)",
        "model_a,model_b,winner_model_a,winner_model_b,winner_tie|Ada,Bo,1,0,0|Bo,Ada,0,1,0|Ada,Bo,0,1,0|Bo,Ada,0,0,1",
        "team1,team2,toss_winner,result,winner|Ada,Bo,Bo,runs,Ada|Bo,Ada,Bo,wickets,Ada|Ada,Bo,Ada,runs,Bo|Bo,Ada,Bo,tie,",
        "home,away,home_goals,away_goals,winner|Ada,Bo,1,1,Ada|Bo,Ada,0,1,AWAY_TEAM|Ada,Bo,0,2,|Bo,Ada,1,1,-",
        "Player,Opponent,Result|Ada,Bo,W|Ada,Bo,won|Ada,Bo,L 3-1|Ada,Bo,T",
        "p1,p2,loser|Ada,Bo,Bo|Bo,Ada,bo|Ada,Bo,Ada|Bo,Ada,draw",
        "p1,p2,result|Ada,Bo,Ada|Bo,Ada,Ada wins|Ada,Bo,Bo|Bo,Ada,=",
        "white,black,white_score,black_score|Ada,Bo,1,0|Bo,Ada,-,+|Ada,Bo,0,1|Bo,Ada,½,½",
        "white;black;result|Ada;Bo;1,0|Bo;Ada;0|Ada;Bo;0,0|Bo;Ada;0,5",
        "home,away,result|Ada,Bo,1|Bo,Ada,2|Ada,Bo,2|Bo,Ada,X",
        "p1,p2,winner|Ada,Bo,player_0|Bo,Ada,player_1|Ada,Bo,player_1|Bo,Ada,draw",
        "player0,player1,winner|Ada,Bo,0|Bo,Ada,1|Ada,Bo,1|Bo,Ada,draw",
        "p1,p2,winner|Ada,Bo,Ada|Bo,Ada,Ada|Ada,Bo,Bo|Bo,Ada,0",
        "player2,player1,winner|Ada,Bo,2|Bo,Ada,1|Ada,Bo,1|Bo,Ada,0",
        "black,white,winner|Ada,Bo,black|Bo,Ada,1-0|Ada,Bo,Bo|Bo,Ada,0",
        "Away,Score 1,Home,Score 2|Ada,3,Bo,2|Bo,0,Ada,1|Ada,1,Bo,4|Bo,2,Ada,2",
        "p1,p2,result,winner|Ada,Bo,1-1,Ada|Bo,Ada,0-2,Ada|Ada,Bo,0-0,Bo|Bo,Ada,1-1,",
        "rules,p1,p2,winner|yote,Ada,Bo,white|yote,Bo,Ada,black|yote,Ada,Bo,black|yote,Bo,Ada,draw",
    ] {
        assert_eq!(records(table, ""), (FOUR_GAMES.into(), String::new()), "{table}");
    }
    assert_eq!(records("p1,p2,winner|2,1,1|1,3,3", "").0, "1,1,0,1 2,0,0,1 3,1,0,0");
    let three = records("player_0,player_1,player_2,winner|a,b,c,0|a,b,c,2|a,b,c,2", "").0;
    assert_eq!(three, "a,1,0,2 b,0,0,3 c,2,0,1");
}

#[test]
fn columns_names_the_rest() {
    for (table, roles) in [
        ("Us,Them,Mark|Ada,Bo,1|Bo,Ada,0|Ada,Bo,0|Bo,Ada,.5", "p1=us,P2=Them,result=Mark"),
        ("L,N,R,N|Ada,3,Bo,2|Bo,0,Ada,1|Ada,1,Bo,4|Bo,2,Ada,2", "p1=L,p2=R,score1=N#1,score2=N#2"),
        (
            "Left,Right,Pick|Ada,Bo,left|Bo,Ada,Right|Ada,Bo,Bo|Bo,Ada,tie",
            "p1=Left,p2=Right --columns winner=Pick",
        ),
        ("Up,Down,tie|Ada,Bo,|Ada,Bo,|Bo,Ada,|Bo,Ada,1", "winner=Up,loser=Down"),
        ("Black,White,Result|Ada,Bo,40-24|Bo,Ada,9-55|Ada,Bo,31-33|Bo,Ada,32-32", "p1=Black,p2=White"),
        ("black,white,winner|Ada,Bo,1|Bo,Ada,2|Ada,Bo,2|Bo,Ada,0", "p1=black,p2=white"),
        ("black,white,winner|Ada,Bo,2|Bo,Ada,1|Ada,Bo,1|Bo,Ada,0", "p1=white,p2=black"),
        ("p1,p2,winner|Ada,Bo,black|Bo,Ada,white|Ada,Bo,white|Bo,Ada,draw", "p1=p2,p2=p1"),
        ("player_0,player_1,result|Ada,Bo,0|Bo,Ada,1|Ada,Bo,1|Bo,Ada,draw", "winner=result"),
        ("Away,Home,Score|Ada,Bo,3-1|Bo,Ada,0-2|Ada,Bo,0-1|Bo,Ada,1-1", "p1=Away,p2=Home"),
        (
            "p1,p2,score1,score2,winner|Ada,Bo,68,70,Ada|Bo,Ada,71,70,Ada|Ada,Bo,75,70,Bo|Bo,Ada,70,70,tie",
            "winner=winner",
        ),
        (
            "winner,loser,winner_score,loser_score|Ada,Bo,2,1|Ada,Bo,1,0|Bo,Ada,3,0|Bo,Ada,1,1",
            "p1=winner,p2=loser",
        ),
    ] {
        assert_eq!(
            records(table, &format!("--columns {roles}")),
            (FOUR_GAMES.into(), String::new()),
            "{table}"
        );
    }
    let dir = Workdir::new();
    dir.write("t.csv", "Title\nL,N,R,N\nAda,3,Bo,2\n");
    for (roles, cause) in [
        ("p1=L,p2=Q", "line 2: --columns names 'Q', and there is no such column. The headers: L, N, R, N"),
        ("p1=L,p2=R,score1=N,score2=N", "write 'N#1' or 'N#2'"),
        ("p1=L,p2=R,score1=N#1", "needs both score1 and score2"),
        ("p1=L,p2=L", "for p2 and for another role"),
        ("p1=L,p1=R", "p1 is given twice"),
        ("home=L", "'home' is no role"),
        ("L,R", "write ROLE=HEADER"),
    ] {
        dir.refused(&format!("rate t.csv --columns {roles}"), cause);
    }
}

#[test]
fn what_could_mean_two_things_is_refused_with_its_cause() {
    let dir = Workdir::new();
    for (table, cause) in [
        ("p1,p2,winner|a,b,1|a,b,0", "line 3: the winner 0 could be the first player, a draw"),
        ("p1,p2,p3,winner|a,b,c,2|a,b,c,0", "line 3: the winner 0 could be"),
        ("p1,p2,winner|a,b,player_0|a,b,player_2", "line 3: the winner is none of the players"),
        ("p1,p2,result|a,b,0|a,b,1|a,b,2", "line 4: the results could be points or seats"),
        ("p1,p2,score|a,b,2", "'2' is not a result"),
        ("p1,p2,result|a,b,03-01", "'03-01' is not a result"),
        ("p1,p2,result|a,b,2024-3-1", "is not a result"),
        ("p1,p2,result|a,b,6-4 3-6", "is not a result"),
        ("p1,p2,result|a,b,6-4 1-0 RET", "is not a result"),
        ("Away,Home,Score|a,b,3-1", "could be from the side of 'Away' or of 'Home'"),
        ("Black,White,Result|a,b,40-24", "could be from the side of 'Black' or of 'White'"),
        ("Black,White,Result|a,b,1", "could be from the side of 'Black' or of 'White'"),
        ("Blue,Red,Result|a,b,1-0", "could be from the side of 'Blue' or of 'Red'"),
        ("Guest,Host,Score|a,b,3-1", "could be from the side of 'Guest' or of 'Host'"),
        (
            "black,white,winner|a,b,1",
            "'1' could count the players' columns from the left, or count 'white' first",
        ),
        ("away,home,winner|a,b,a|a,b,team 2", "line 3: 'team 2' could count the players' columns"),
        ("black,white,result|a,b,p1win", "'p1win' could count the players' columns"),
        ("black,white,loser|a,b,p2win", "'p2win' could count the players' columns"),
        ("bot_a,bot_c,bot_b,winner|a,c,b,2", "'2' could count the players' columns"),
        ("away,home,winner|a,b,1-0", "could be from the side of 'away' or of 'home'"),
        ("black,white,score1,score2|a,b,40,24", "'score1' could be that of 'black' or of 'white'"),
        ("p1,p2,winner|a,b,black", "'black' could be either player"),
        ("p1,p2,result,winner|a,b,draw,a", "'result' and 'winner' give different winners"),
        ("p1,p2,score1,score2,winner|a,b,2,1,tie", "'winner' and 'score1' give different winners"),
        ("p1,p2,score1,score2,winner|a,b,0,3,1", "line 2: the winner's number and another column"),
        ("winner,loser,draw|a,b,1|b,a,2", "'draw' could mark the drawn games, or number the rounds"),
        ("player_0,player_1,result|a,b,1|a,b,0", "line 3: the result 0 could be the seat that won"),
        ("Home,Away,HG,AG,Res|a,b,0,1,H", "line 2: 'Res' and 'HG' give different winners"),
        ("p1,p2,score1,score2|a,b,3,", "'3' and '' are not two scores"),
        ("p1,p2,score1,score2|a,b,\"1,200\",950", "could have decimals or thousands"),
        ("winner,loser,score|a,b,2-2", "there is a winner, but the scores are level"),
        (
            "home,away,model_a,model_b,result|a,b,c,d,1-0",
            "the players could be 'model_a' and 'model_b', or 'home'",
        ),
        (
            "home,away,home_goals,away_goals,home_points,away_points|a,b,2,1,13,16",
            "no column is known to hold the result",
        ),
        ("team,opponent,result|a,b,W|b,a,L", "would count twice"),
        ("Name,1,2,Score|a,,1,1|b,0,,0", "no two columns are known to hold the players"),
    ] {
        dir.write("bad.csv", table.replace('|', "\n"));
        dir.refused("rate bad.csv", cause);
    }
}

#[test]
fn games_that_were_not_played_are_left_out_and_assumptions_are_told() {
    for (table, warning) in [
        ("home,away,home_score,away_score|Ada,Bo,1,0|Ada,Bo,NA,NA|Ada,Bo,,", "line 3 and 1 more: left out"),
        ("home,away,hg,ag,status|Ada,Bo,1,0,FINISHED|Ada,Bo,0,0,POSTPONED", "line 3: left out"),
        (
            "home,away,hg,ag,status|Ada,Bo,1,0,FT|Ada,Bo,0,0,Upcoming|Ada,Bo,0,1,In progress",
            "line 3 and 1 more: left out",
        ),
        ("home,away,result|Ada,Bo,1-0|Ada,Bo,-|Ada,Bo,P-P", "line 3 and 1 more: left out"),
        ("white,black,result|Ada,Bo,1-0|Ada,Bo,0-0|Ada,Bo,-/-", "line 3 and 1 more: left out"),
        ("winner,loser,result|Ada,Bo,2-0|Final|Bo,Ada,cancelled", "line 3 and 1 more: left out"),
        ("white,black,result|Ada,Bo,1-0|Bo,BYE,1", "line 3: left out a bye"),
        (
            "p1,p2,result|Bo,Ada,0",
            "line 2: took the result 1 for a win of the first player, and 0 for a loss",
        ),
    ] {
        let (rows, warnings) = records(table, "");
        assert!(rows == "Ada,1,0,0 Bo,0,0,1" && warnings.contains(warning), "{table}: {rows} {warnings}");
    }
    let (rows, warnings) = records("p1,p2,result|Ada,Bo,1|Bo,Ada,-1|Ada,Bo,-1|Bo,Ada,0", "");
    assert!(rows == FOUR_GAMES && warnings.contains("0 for a draw and -1 for a loss"), "{rows} {warnings}");
}

#[test]
fn the_sample_files_get_their_ratings() {
    let (dir, samples) = (Workdir::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/rate"));
    let rate = |file: &str, flags: &str, status| {
        dir.write(file, std::fs::read(samples.join(file)).unwrap());
        dir.exit(status, &format!("rate {file} {flags} --out {file}.out"))
    };
    let best =
        |file: &str, names: &[&str]| columns(&dir.read(&format!("{file}.out/elo.csv")), names).remove(0);
    for (file, expected) in [
        ("move-count.csv", "Ada,95.42,3"),
        ("seats-from-zero.csv", "Ada,60.21,2"),
        ("score-columns.csv", "Ada,95.42,1"),
        ("numeric-result.csv", "Ada,95.42,1"),
        ("score-cell.csv", "Ada,95.42,1"),
        ("dash-draw.csv", "Ada,95.42,1"),
        ("winner-loser.csv", "Ada,60.21,2"),
    ] {
        rate(file, "", 0);
        assert_eq!(best(file, &["bot", "elo", "wins"]), expected, "{file}");
    }
    let has_seats =
        |file: &str| dir.read(&format!("{file}.out/report.html")).contains("First-player advantage");
    assert!(has_seats("score-cell.csv") && !has_seats("winner-loser.csv"));

    rate("abandoned.pgn", "", 0);
    assert_eq!(columns(&dir.read("abandoned.pgn.out/elo.csv"), &["bot", "forfeits"]), ["Ada,0", "Bo,1"]);
    assert!(dir.read("abandoned.pgn.out/report.html").contains("1 crash"));
    assert!(rate("subrounds.pgn", "--sprt 0,5", 0).0.contains("pairs [0, 0, 1, 0, 1]"));
    assert!(rate("same-name.pgn", "", 2).1.contains("both sides have the same name, 'Ada'"));
    let (out, warnings) = rate("windows-1250.csv", "", 0);
    assert!(out.contains("Paweł Dąbrowski") && out.contains("Żaneta Kęsik"), "{out}");
    assert!(warnings.contains("guessed the encoding windows-1250"), "{warnings}");
}
