/** All that a page needs of the scorer. The build joins it and its imports into one file, to save round trips. */

import { Index } from "./index.js";
import { standingName } from "./result.js";
import { search } from "./search.js";
import { isInForce } from "./standing.js";

export const engine = { Index, search, isInForce, standingName };
