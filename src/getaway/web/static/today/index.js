export { homeScreen as todayScreen, homeScreen as resultsScreen } from "../screens/home.js";
