// Help for someone who reads back and forth.

import "./reading/hits.js";
import "./reading/named-boxes.js";
import "./reading/notebooks.js";
import "./reading/place.js";
import "./reading/previews.js";
import "./reading/search.js";
