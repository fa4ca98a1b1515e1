use taquin::classic::Advice;

/// The library's advice, in terms of the command line's options.
pub fn suggestion(advice: Advice) -> &'static str {
    match advice {
        Advice::WiderBeam => "try a larger --beam-width or a stronger --heuristic",
        Advice::NarrowerBeam => "try a smaller --beam-width, or the default solver",
        Advice::InformedSearch => {
            "a blind search reaches only easy boards: try --algorithm idastar --heuristic \
             pattern, or the default solver"
        }
        Advice::IdaStar => "try --algorithm idastar, which stores only one path, or --weight 2",
        Advice::BeamSearch => "try --algorithm beam, or the default solver",
        Advice::StrongerHeuristic => "try a stronger --heuristic, or --weight 2",
        Advice::LargerWeight => "try a larger --weight, or the default solver",
        Advice::LargerDepthLimit => "try a larger --depth-limit, or --algorithm iddfs",
        _ => "try the default solver",
    }
}
