package sim

// GaleRules shape the sprint and the happenings, in whichever mode they occur.
type GaleRules struct {
	RoundSeconds float64 `toml:"duration" default:"90" range:"1 3600" unit:"s" doc:"Length of a gale"`

	SprintSpeed      float64 `toml:"sprint_speed"     default:"20"  range:"0 100"  unit:"units/s" doc:"Speed of a sprint"`
	SprintSeconds    float64 `toml:"sprint_time"      default:"0.5" range:"0.1 5"  unit:"s"       doc:"Length of a sprint"`
	RechargeSeconds  float64 `toml:"sprint_recharge"  default:"4"   range:"0.1 60" unit:"s"       doc:"From one sprint to the next"`
	RamImmuneSeconds float64 `toml:"ram_immunity"     default:"6"   range:"0 60"   unit:"s"       doc:"How long a rammed boat is safe from rams in a gale"`
	FullLoadPoints   int     `toml:"full_load_points" default:"50"  range:"0 1000" unit:"points"  doc:"For coming home with a full boat"`

	MinGapSeconds    float64 `toml:"min_gap"        default:"15" range:"2 600" unit:"s"     doc:"Least time from one happening to the next"`
	MaxGapSeconds    float64 `toml:"max_gap"        default:"18" range:"2 600" unit:"s"     doc:"Most time from one happening to the next"`
	WarningSeconds   float64 `toml:"warning_time"   default:"4"  range:"0 30"  unit:"s"     doc:"How far ahead a happening is announced"`
	HappeningSeconds float64 `toml:"happening_time" default:"12" range:"1 60"  unit:"s"     doc:"How long a happening lasts"`
	FinaleSeconds    float64 `toml:"finale_time"    default:"15" range:"0 600" unit:"s"     doc:"Length of the finale, up to a third of the round"`
	FinaleFactor     int     `toml:"finale_factor"  default:"2"  range:"1 10"  unit:"times" doc:"What points count in the finale"`

	IcebergRadius float64 `toml:"iceberg_radius" default:"3.5" range:"1 10"    unit:"units"      doc:"Radius of an iceberg"`
	IcebergMass   float64 `toml:"iceberg_mass"   default:"400" range:"1 2000"  unit:"mass units" doc:"Mass of an iceberg"`
	IcebergSpeed  float64 `toml:"iceberg_speed"  default:"3.5" range:"0 20"    unit:"units/s"    doc:"Speed of an iceberg"`
	CurrentSpeed  float64 `toml:"current_speed"  default:"3.5" range:"0 20"    unit:"units/s"    doc:"Speed of a current"`
	RaftRadius    float64 `toml:"raft_radius"    default:"2.5" range:"1 10"    unit:"units"      doc:"Radius of a raft"`
	RaftPeople    int     `toml:"raft_people"    default:"8"   range:"1 100"   unit:"people"     doc:"People on a raft"`
	RaftPerSecond float64 `toml:"raft_rate"      default:"3"   range:"0.1 60"  unit:"people/s"   doc:"Rate at which they board a slow boat"`
	RaftPoints    int     `toml:"raft_points"    default:"30"  range:"0 1000"  unit:"points"     doc:"For taking someone off a raft"`
	CaptainPoints int     `toml:"captain_points" default:"200" range:"0 10000" unit:"points"     doc:"For bringing the liner's captain to the Asimov"`
	LanternRange  float64 `toml:"lantern_range"  default:"13"  range:"1 1000"  unit:"units"      doc:"How far from a boat one sees in fog"`
	ShipSpeed     float64 `toml:"ship_speed"     default:"2"   range:"0.1 10"  unit:"units/s"    doc:"Speed of the Asimov under way"`
	ShipTravel    float64 `toml:"ship_travel"    default:"17"  range:"0 100"   unit:"units"      doc:"How far from the centre the Asimov sails"`
}

// SurvivalRules shape the anchor, the lives and the gathering ice.
type SurvivalRules struct {
	RoundSeconds        float64 `toml:"duration"        default:"300" range:"1 3600"   unit:"s"      doc:"Longest round of survival"`
	Lives               int     `toml:"lives"           default:"3"   range:"1 9"      unit:"lives"  doc:"Boats that a player starts with"`
	MaxLives            int     `toml:"max_lives"       default:"5"   range:"1 9"      unit:"lives"  doc:"No life is won beyond this many"`
	PointsPerLife       int     `toml:"points_per_life" default:"500" range:"1 100000" unit:"points" doc:"Each time the score grows by this, a life is won"`
	AnchorDragPerSecond float64 `toml:"anchor_drag"     default:"8"   range:"0.1 60"   unit:"1/s"    doc:"How hard the anchor stops a boat"`
	IceGapSeconds       float64 `toml:"ice_gap"         default:"25"  range:"2 3600"   unit:"s"      doc:"From one pair of icebergs to the next"`
	IcePairs            int     `toml:"ice_pairs"       default:"5"   range:"0 20"     unit:"pairs"  doc:"Pairs of icebergs that gather"`
	IceGainPerMinute    float64 `toml:"ice_gain"        default:"1.5" range:"0 10"     unit:"units/s" doc:"Speed that icebergs gain each minute"`
}

// CrewRules say what boats that row together must achieve.
type CrewRules struct {
	RoundSeconds   float64 `toml:"duration"   default:"90"  range:"1 3600"   unit:"s"      doc:"Length of a crew's round"`
	QuotaPerMinute int     `toml:"quota_rate" default:"600" range:"1 100000" unit:"points" doc:"Quota for a minute, times one more than the boats"`
}
