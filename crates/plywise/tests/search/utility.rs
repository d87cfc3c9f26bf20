use plywise::utility::{Attitude, Lottery, Utility};

#[test]
fn lotteries_are_judged_as_by_hand() {
    let exp = -100.0 * (0.5 + 0.5 * (-1.0f64).exp()).ln();
    for (lottery, utility, expected_value, certain, attitude) in [
        ("0.5:0,0.5:100", "linear", 50.0, 50.0, Attitude::Neutral),
        ("0.5:0,0.5:100", "sqrt", 50.0, 25.0, Attitude::Averse),
        ("1/2: 1; 50%: 7,", "square", 4.0, 5.0, Attitude::Seeking),
        ("0.5:1,0.5:100,0:0", "log", 50.5, 10.0, Attitude::Averse),
        ("0.5:0,0.5:100", "exp:0.01", 50.0, exp, Attitude::Averse),
        ("0.5:1000,0.5:2000", "exp:1", 1500.0, 1000.0 + 2f64.ln(), Attitude::Averse),
        ("0.5:(0.5:0,0.5:16),0.5:[1:(16)]", "power:0.5", 12.0, 9.0, Attitude::Averse),
    ] {
        let found = lottery.parse::<Lottery>().unwrap().judge(utility.parse().unwrap()).unwrap();
        let errors = [
            found.expected_value - expected_value,
            found.certainty_equivalent - certain,
            found.risk_premium - (expected_value - certain),
        ];
        assert!(
            errors.iter().all(|error| error.abs() < 1e-9) && found.attitude == attitude,
            "{lottery}: {found:?}"
        );
    }
    let coin = Lottery::new([(0.5, 0.0), (0.5, 8.0)]).unwrap();
    assert_eq!(
        Lottery::nested([(0.5, coin), (0.5, "3".parse().unwrap())]),
        "0.25:0, 0.25:8, 0.5:3".parse()
    );
}

#[test]
fn bad_lotteries_and_utilities_name_the_cause() {
    let deep = format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000));
    for (lottery, message) in [
        ("0.5:0,0.4:1", "sum to 0.9"),
        ("0.5:(0.5:1,0.7:2),0.5:1", "sum to 1.2"),
        ("-0.5:0,1.5:1", "-0.5 is negative"),
        ("0.5:nan,0.5:1", "\"nan\" is not a finite number"),
        ("nan:1", "not a probability"),
        ("0,5:0,0,5:100", "write 0.5"),
        ("1:(1:2", "not closed"),
        ("", "empty"),
        (&deep, "more than 64 deep"),
    ] {
        let error = lottery.parse::<Lottery>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    for (utility, amount) in [("log", 0.0), ("sqrt", -1.0), ("square", -1.0), ("exp:1", -1000.0)] {
        assert!(
            utility
                .parse::<Utility>()
                .unwrap()
                .of(amount)
                .unwrap_err()
                .to_string()
                .contains("outside the domain")
        );
    }
    assert!(
        ["cube", "power", "power:0", "exp:nan"].iter().all(|text| text.parse::<Utility>().is_err())
    );
}

#[cfg(feature = "preferences")]
mod preferences {
    use plywise::utility::{Axiom, Preferences, Rationality};

    fn conflict(text: &str) -> (Axiom, Vec<String>) {
        match text.parse::<Preferences>().unwrap().check().unwrap() {
            Rationality::Conflict { axiom, preferences, .. } => (axiom, preferences),
            fits => panic!("{fits:?}"),
        }
    }

    #[test]
    fn a_cycle_is_named_without_its_bystanders() {
        let (axiom, named) = conflict("tea > coffee\nwater < tea\ncoffee ~ cocoa\ncocoa >= tea");
        assert_eq!(axiom, Axiom::Transitivity);
        assert_eq!(
            named,
            ["line 1: tea > coffee", "line 3: coffee ~ cocoa", "line 4: cocoa ≥ tea"]
        );
    }

    #[test]
    fn the_allais_paradox_breaks_independence() {
        let (axiom, named) = conflict(
            "A = 1\nB = 0.89: 1, 0.1: 5, 0.01: 0\nC = 0.11: 1, 0.89: 0\nD = 0.1: 5, 0.9: 0\n5 > 1 > 0\nA > B\nD > C",
        );
        assert_eq!(
            (axiom, named),
            (Axiom::Independence, vec!["line 6: A > B".into(), "line 7: D > C".into()])
        );
    }

    #[test]
    fn rational_preferences_get_the_utility_that_they_imply() {
        let preferences: Preferences =
            "car > bike > nothing # obvious\nbike ~ (0.3: car, 0.7: nothing)".parse().unwrap();
        let Ok(Rationality::Fits(utilities)) = preferences.check() else { panic!() };
        for ((prize, utility), expected) in
            utilities.iter().zip([("car", 1.0), ("bike", 0.3), ("nothing", 0.0)])
        {
            assert!(prize == expected.0 && (utility - expected.1).abs() < 1e-9, "{utilities:?}");
        }
    }

    #[test]
    fn bad_lines_are_located() {
        let many = "a > b\n".repeat(201);
        for (text, message) in [
            ("a > b\na b", "line 2: write NAME"),
            ("a > b\na = 1", "line 2: \"a\" is already in use"),
            ("a >", "line 1"),
            ("# none", "no preference"),
            (&many, "line 201"),
        ] {
            let error = text.parse::<Preferences>().unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}

#[test]
fn lotteries_nest_as_deep_as_is_stated() {
    let nested = |depth| ("1: (".repeat(depth) + "1: 5" + &")".repeat(depth)).parse::<Lottery>();
    assert!(nested(64).is_ok());
    assert!(nested(65).unwrap_err().to_string().contains("64 deep"));
}
